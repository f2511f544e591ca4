// The figures that define the model, to a millimetre.
#include "engines/cryengine/fixtures.hpp"

namespace pmsim::test {
namespace {

const std::string a_second_forward = R"({"seconds": 1, "keys": ["forward"]})";

TEST(CryFigures, StartingToWalk) {
    const Played run = play(a_second_forward);
    const std::array moves{0.135, 0.2710, 0.4021};
    const std::array speeds{0.0520, 0.1506, 0.2888};
    for (std::size_t i = 0; i < moves.size(); ++i) {
        EXPECT_NEAR(run.number("move_y", i + 1), moves[i], millimetre);
        EXPECT_NEAR(run[i + 1].velocity.y, speeds[i], millimetre);
    }
    EXPECT_NEAR(run.last().origin.y, 3.0740, millimetre);
    EXPECT_NEAR(run.last().velocity.y, 3.4999, millimetre);
    EXPECT_NEAR(play(a_second_forward, {{"fps_max", "30"}}).last().origin.y, 3.2115, millimetre);
    EXPECT_NEAR(play(a_second_forward, {{"fps_max", "250"}}).last().origin.y, 3.0372, millimetre);
}

TEST(CryFigures, Stopping) {
    const Played run = play(a_second_forward + R"(, {"seconds": 5})");
    EXPECT_NEAR(run[110].velocity.y, 1.2204, millimetre);
    EXPECT_NEAR(run.last().origin.y, 3.3890, millimetre);
}

TEST(CryFigures, SteadySpeeds) {
    EXPECT_NEAR(speed(steady(R"("keys": ["back"])")), 2.45, millimetre);
    EXPECT_NEAR(speed(steady(R"("keys": ["moveleft"])")), 2.625, millimetre);
    EXPECT_NEAR(speed(steady(R"("keys": ["forward", "sprint"])")), 5.25, millimetre);
    EXPECT_NEAR(speed(steady(R"("keys": ["forward", "duck"])")), 2.6, millimetre);
    EXPECT_NEAR(speed(steady(R"("keys": ["forward", "prone"])")), 0.75, millimetre);
    EXPECT_NEAR(speed(steady(R"("sidemove": 0.4)")), 1.05, millimetre);
    EXPECT_NEAR(speed(steady(forward_key, {{"player.item_mass", "12.25"}})), 3.15, millimetre);
}

TEST(CryFigures, SteadyVelocities) {
    EXPECT_TRUE(is_near(steady(R"("keys": ["forward", "moveright"])").velocity, {1.8562, 2.4749, 0}));
    EXPECT_TRUE(is_near(steady(R"("keys": ["back", "moveright"])").velocity, {1.4624, -1.9499, 0}));
    EXPECT_TRUE(is_near(steady(R"("forwardmove": 400, "yaw": 90)").velocity, {-3.5, 0, 0}));
}

TEST(CryFigures, Jumping) {
    const std::string once = R"({"keys": ["jump"]}, {"seconds": 1})";
    const Played run = play(once);
    EXPECT_NEAR(run[1].origin.z, 0.0447, millimetre);
    EXPECT_NEAR(run[1].velocity.z, 4.3097, millimetre);
    EXPECT_NEAR(highest_row(run).origin.z, 0.8737, millimetre);
    EXPECT_EQ(highest_row(run).number, 41);
    EXPECT_THAT(run.frames(Event::land), ElementsAre(85));
    EXPECT_THAT(play(R"({"seconds": 3, "keys": ["jump"]})").frames(Event::jump), ElementsAre(1, 106, 211));

    const Played vacuum = play(once, {no_air_resistance});
    EXPECT_NEAR(highest_row(vacuum).origin.z, 1.0010, millimetre);
    EXPECT_THAT(vacuum.frames(Event::land), ElementsAre(91));
}

TEST(CryFigures, AirControl) {
    for (const auto& [move, distance, landing_speed] :
         {std::tuple{"1", 2.9064, 3.3628}, {"0", 2.4224, 2.2858}, {"-1", 2.0334, 1.4443}}) {
        const Played run = play(R"({"seconds": 3, "keys": ["forward"]}, {"keys": ["forward", "jump"]},
                                   {"seconds": 2, "until": "land"})",
                                {{"usercmds.2.forwardmove", move}});
        EXPECT_NEAR(run.last().origin.y - run[300].origin.y, distance, millimetre) << move;
        EXPECT_NEAR(run.last().velocity.y, landing_speed, millimetre) << move;
    }
}

TEST(CryFigures, Slopes) {
    for (const auto& [degrees, uphill] : {std::pair{10, 3.5}, {30, 3.3668}, {40, 2.1752}, {45, 0.8595}}) {
        EXPECT_NEAR(speed(steady(forward_key, {slope_of(degrees)})), uphill, millimetre) << degrees;
        EXPECT_NEAR(speed(steady(forward_key + R"(, "yaw": 180)", {slope_of(degrees)})), 3.5, millimetre) << degrees;
    }
}

TEST(CryFigures, Wading) {
    for (const auto& [depth, wading] : {std::pair{0.3, 3.5}, {0.65, 2.8}, {1.2, 2.1}})
        EXPECT_NEAR(speed(steady(forward_key, {water_up_to(0.001 + depth)})), wading, millimetre) << depth;
}

TEST(CryFigures, Ledges) {
    const auto walk_at = [](const std::string& height) {
        return play(R"({"seconds": 2, "keys": ["forward"]})",
                    {beside_the_floor(R"({"mins": [-9, 2, 0], "maxs": [9, 90, )" + height + "]}")});
    };
    EXPECT_TRUE(is_near(walk_at("0.45").last().origin, {0, 6.5740, 0.451}));
    EXPECT_EQ(walk_at("0.45").frames(Event::step).size(), 1);
    EXPECT_TRUE(is_near(walk_at("0.55").last().origin, {0, 1.599, 0.001}));
    EXPECT_THAT(walk_at("0.55").frames(Event::step), IsEmpty());
}

TEST(CryFigures, Falls) {
    for (const auto& [height, frame, impact, health] :
         {std::tuple{"3", 84, 6.7086, 100.0}, {"10", 163, 10.8984, 63.74}, {"20", 243, 13.7472, 0.0}}) {
        const Frame landing = play(R"({"seconds": 3, "until": "land"})", {{"player.origin.2", height}}).last();
        EXPECT_EQ(landing.number, frame);
        EXPECT_NEAR(landing.fall_velocity, impact, millimetre);
        EXPECT_NEAR(landing.health, health, 0.01);
        EXPECT_EQ(landing.events.has(Event::fall_damage), health < 100);
        EXPECT_EQ(landing.events.has(Event::death), health == 0);
    }
}

TEST(CryFigures, SlantedGravity) {
    const Frame end = play(R"({"seconds": 1})", {no_floor,
                                                 no_air_resistance,
                                                 {"player.origin.2", "0"},
                                                 {"cvars.p_gravity_x", "3"},
                                                 {"cvars.p_gravity_z", "-4"}})
                          .last();
    EXPECT_TRUE(is_near(end.origin, {1.5, 0, -2}));
    EXPECT_TRUE(is_near(end.velocity, {3, 0, -4}));
}

TEST(CryFigures, Swimming) {
    const Override deep = water_up_to(20);
    EXPECT_NEAR(speed(steady(forward_key, {deep})), 3.8667, millimetre);
    EXPECT_NEAR(speed(steady(forward_key, {deep, {"fps_max", "50"}})), 3.7333, millimetre);
    EXPECT_NEAR(speed(steady(R"("keys": ["forward", "sprint"])", {deep})), 5.8, millimetre);
    EXPECT_NEAR(steady(R"("keys": ["jump"])", {deep}).velocity.z, 1.9333, millimetre);

    const Played idle = play(R"({"seconds": 10})", {deep, {"player.origin.2", "18.2"}});
    EXPECT_NEAR(20 - idle[200].origin.z, 1.4319, millimetre);
    EXPECT_NEAR(20 - idle[1000].origin.z, 1.3, millimetre);
}

TEST(CryFigures, ZeroGravity) {
    EXPECT_NEAR(speed(steady(R"("keys": ["forward", "sprint"])", {no_gravity})), 5.1, millimetre);
    const Played run = play(R"({"seconds": 5, "keys": ["forward"]}, {"seconds": 1})", {no_gravity});
    EXPECT_NEAR(speed(run[500]), 3.6, millimetre);
    EXPECT_NEAR(speed(run[600]), 1.6124, millimetre);
}

TEST(CryFigures, Flying) {
    EXPECT_TRUE(
        is_near(steady(forward_key + R"(, "pitch": -30)", {{"player.flymode", "1"}}).velocity, {0, 25.9808, 15}));
}

TEST(CryFigures, Ladder) {
    const auto climb = [](const std::string& then) {
        return play(R"({"keys": ["use"]}, )" + then, {ladder_ahead}).last();
    };
    EXPECT_NEAR(climb(a_second_forward).origin.z, 0.6724, millimetre);
    EXPECT_NEAR(climb(a_second_forward).velocity.z, 0.7, millimetre);
    EXPECT_NEAR(climb(R"({"seconds": 1, "keys": ["forward", "sprint"]})").velocity.z, 0.84, millimetre);
    const Frame leap = climb(a_second_forward + R"(, {"keys": ["jump"]})");
    EXPECT_NEAR(leap.velocity.z, 2.4, millimetre);
    EXPECT_FALSE(leap.on_ladder);
}

}  // namespace
}  // namespace pmsim::test
