#include <rapidcheck.h>

#include "pmsim/sim/run.hpp"

#include "engines/cryengine/fixtures.hpp"
#include "scenario/map/fixtures.hpp"
#include "support/files.hpp"

namespace pmsim::test {
namespace {

const std::string everywhere = R"("mins": [-900, -900, -900], "maxs": [900, 900, 900])";

TEST(CryWorld, SlidesAlongAWallWithoutStepping) {
    const Played run = play(R"({"seconds": 3, "keys": ["forward"], "yaw": 45})",
                            {beside_the_floor(R"({"mins": [-90, 1, 0], "maxs": [90, 2, 9]})")});
    EXPECT_TRUE(is_near(run.last().velocity, {-3.5 / std::sqrt(2.0), 0, 0}));
    EXPECT_NEAR(run.last().origin.y, 0.599, 1e-6);
    EXPECT_THAT(run.frames(Event::step), IsEmpty());
}

TEST(CryWorld, ASteepSlopeIsAWall) {
    const Frame end =
        steady(forward_key, {beside_the_floor(R"({"descends": "-y", "mins": [-9, 2, 0], "maxs": [9, 4, 3]})")});
    EXPECT_TRUE(is_near(end.origin, {0, 1.599, 0.001}));
    EXPECT_TRUE(play("{}", {slope_of(50)}).last().on_ground);
    EXPECT_FALSE(play("{}", {slope_of(50.1)}).last().on_ground);
}

TEST(CryWorld, FallsAlongTheCreaseOfTwoSteepPlanes) {
    const Frame end =
        play(R"({"seconds": 1})", {no_air_resistance,
                                   {"player", R"({"origin": [0.1, 0, 2], "velocity": [0, 2, 0]})"},
                                   {"brushes", R"([{"descends": "+x", "mins": [-4, -9, 0], "maxs": [0, 9, 12]},
                                            {"descends": "-x", "mins": [0, -9, 0], "maxs": [4, 9, 12]}])"}})
            .last();
    EXPECT_TRUE(is_near(end.velocity, {0, 2, 0}));
    EXPECT_TRUE(is_near(end.origin, {0, 2, 1.203}));
    EXPECT_FALSE(end.on_ground);
}

TEST(CryWorld, WalksDownAStepAndFallsOffALedge) {
    const auto lands_from = [](const std::string& height) {
        return play(R"({"seconds": 2, "keys": ["forward"]})",
                    {beside_the_floor(R"({"mins": [-9, -9, 0], "maxs": [9, 1, )" + height + "]}"),
                     {"player.feet", "[0, 0, " + height + "]"}})
            .frames(Event::land)
            .size();
    };
    EXPECT_EQ(lands_from("0.5"), 0);
    EXPECT_EQ(lands_from("0.51"), 1);
}

TEST(CryWorld, AStartThatTouchesTheFloorIsFreeAndOneInsideIsNot) {
    EXPECT_NEAR(speed(steady(forward_key, {{"player.origin.2", "0"}, {"cvars.stepHeight", "0"}})), 3.5, millimetre);
    const Played buried = play(R"({"seconds": 1, "keys": ["forward"]})", {{"player.origin.2", "-0.5"}});
    EXPECT_THAT(buried.scenario.warnings, ElementsAre(HasSubstr("inside a solid")));
    EXPECT_EQ(buried.last().origin, buried[0].origin);
}

TEST(CryWorld, TheLastGravityZoneThatHoldsTheCentreWins) {
    const auto gravity_with = [](const std::string& zones) {
        const Scenario scenario = play("{}", {{"gravity_zones", zones}, {"player.gravity", "0.5"}}).scenario;
        return pmsim::Run(scenario).engine().gravity();
    };
    const std::string scaled = "{" + everywhere + R"(, "scale": 2})";
    const std::string replaced = "{" + everywhere + R"(, "gravity": [2, 0, -4]})";
    EXPECT_TRUE(is_near(gravity_with("[" + replaced + "," + scaled + "]"), {0, 0, -9.81}));
    EXPECT_TRUE(is_near(gravity_with("[" + scaled + "," + replaced + "]"), {1, 0, -2}));
    EXPECT_TRUE(is_near(gravity_with(R"([{"mins": [-9, -9, 0], "maxs": [9, 9, 0.9], "scale": 0}])"), {0, 0, -4.905}));
}

TEST(CryWorld, AFrictionZoneScalesBothInertias) {
    for (const std::string& shape : {everywhere, std::string(R"("mins": [-9, -9, 0], "maxs": [9, 9, 0.1])")}) {
        const Played run =
            play(R"({"keys": ["forward"]}, {})", {{"friction_zones", "[{" + shape + R"(, "scale": 0.5}])"}});
        EXPECT_NEAR(run[1].velocity.y, 0.135 * 3.5 * 0.055, 1e-6);
        EXPECT_NEAR(run[2].velocity.y, run[1].velocity.y * 0.95, 1e-6);
    }
}

TEST(CryWorld, ATeleportMovesTheFeetAndTurnsTheView) {
    const Played run = play(R"({"seconds": 1, "keys": ["forward"]})",
                            {{"teleports", R"([{"mins": [-1, 1, 0], "maxs": [1, 2, 2], "destination": [50, 0, 0],
                                                "angles": [0, 90, 0]}])"}});
    ASSERT_EQ(run.frames(Event::teleport).size(), 1);
    const std::uint64_t frame = run.frames(Event::teleport).front();
    EXPECT_TRUE(is_near(run[frame].origin, {50, 0, 0}));
    EXPECT_EQ(run[frame + 1].view.yaw, 90);
    EXPECT_EQ(run.last().ground, "floor");
}

TEST(CryWorld, RefusesWhatItCannotModel) {
    const auto refusal = [](const Override& change) { return error_from([&] { play("{}", {change}); }); };
    EXPECT_THAT(refusal({"brushes.0.conveyor", "[1, 0, 0]"}), HasSubstr("no meaning in cryengine"));
    EXPECT_THAT(refusal({"water", "[{" + everywhere + R"(, "current": "+x"}])"}), HasSubstr("no meaning in cryengine"));
    EXPECT_THAT(refusal({"pushfields", "[{" + everywhere + R"(, "velocity": [1, 0, 0]}])"}), HasSubstr("no meaning"));
    EXPECT_THAT(refusal({"map", "any.bsp"}), HasSubstr("cryengine needs a .map"));
    EXPECT_THAT(refusal({"frametime", "100"}), HasSubstr("at most 60 seconds"));
}

TEST(CryWorld, AMapIsInInchesUnlessItsScaleIsGiven) {
    const Scratch scratch;
    const std::string text = entity("worldspawn", box_brush({{-500, -500, -16}, {500, 500, 100}}) +
                                                      box_brush({{-500, 200, 100}, {500, 216, 400}})) +
                             entity("info_player_start", key("origin", "50 0 136") + key("angles", "0 90 0"));
    std::vector<Override> changes{no_floor, {"player", "null"}, {"map", scratch.write("room.map", text)}};
    EXPECT_TRUE(is_near(steady(forward_key, changes).origin, {1.27, 5.08 - 0.401, 2.541}));
    changes.push_back({"map_scale", "0.02"});
    EXPECT_TRUE(is_near(steady(forward_key, changes).origin, {1, 4 - 0.401, 2.001}));
}

TEST(CryWorld, AStanceOrModeThatDoesNotExistIsRefused) {
    const auto error_for = [](const std::string& condition) {
        return error_from([&] { play("{}", {{"expect", "[\"" + condition + "\"]"}}); });
    };
    EXPECT_THAT(error_for("stance == 'Crouch'"), HasSubstr("'crouch'"));
    EXPECT_THAT(error_for("mode != 'swimm'"), HasSubstr("'swim'"));
    EXPECT_EQ(error_for("stance == 'crouch'"), "no error");
}

TEST(CryWorld, NoInputEndsInsideASolid) {
    const Scenario scenario = play("{}", {beside_the_floor(R"({"descends": "-y", "mins": [-3, 1, 0], "maxs": [3, 4, 2]},
                    {"descends": "+x", "mins": [-3, -4, 0], "maxs": [-1, 4, 4]},
                    {"points": [[1, -1, 0], [3, -3, 0], [3, 2, 0.3], [0.5, 0, 3], [3, 0, 2]]},
                    {"mins": [-3, -2, 0], "maxs": [3, -1, 0.4]}, {"mins": [-3, -3, 1.9], "maxs": [3, -1.5, 3]},
                    {"mins": [-9, -4, 0], "maxs": [9, -3, 9]}, {"mins": [-9, 4, 0], "maxs": [9, 5, 9]})")})
                                  .scenario;
    EXPECT_TRUE(rc::check([&] {
        pmsim::Run run(scenario);
        for (int burst = 0; burst < 6; ++burst) {
            Command command{.forwardmove = 1,
                            .view = {0, static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(0, 360)))}};
            command.length_ms = *rc::gen::element(4.0, 16.0, 100.0);
            for (const Button button : {Button::jump, Button::duck, Button::sprint})
                command.buttons.set(button, *rc::gen::arbitrary<bool>());
            for (int frame = 0; frame < 20; ++frame) {
                run.play(command);
                RC_ASSERT(!run.engine().is_blocked(run.engine().body(), run.frame().origin));
            }
        }
    }));
}

TEST(CryWorld, WaterInLayersIsOneBodyUpToTheFirstGap) {
    const Override layers{"water", R"([
        {"mins": [-900, -900, 1], "maxs": [900, 900, 6]}, {"mins": [-900, -900, -1], "maxs": [900, 900, 0.5]},
        {"mins": [-900, -900, 0.5], "maxs": [900, 900, 1]}, {"mins": [-900, -900, 20], "maxs": [900, 900, 30]}])"};
    const std::string swim_up = R"({"seconds": 5, "keys": ["forward"], "pitch": -45})";
    const Played layered = play(swim_up, {layers});
    EXPECT_EQ(layered[1].water_level, 3);
    EXPECT_EQ(hash_of(layered.scenario), hash_of(play(swim_up, {water_up_to(6)}).scenario));
}

}  // namespace
}  // namespace pmsim::test
