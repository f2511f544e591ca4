#include <set>

#include "pmsim/sim/run.hpp"

#include "engines/trial.hpp"

namespace pmsim::test {
namespace {

using testing::Contains;

struct CauseLog final : Recorder {
    void stage(std::string_view /*name*/, const Vec3& /*origin*/, const Vec3& /*velocity*/) override {}
    void impact(std::string_view /*solid*/, const Vec3& /*normal*/, const Vec3& /*before*/,
                const Vec3& /*after*/) override {}
    void cause(Cause heard, std::string_view /*solid*/) override { causes.insert(heard); }

    std::set<Cause> causes;
};

std::set<Cause> causes_in(const Scenario& scenario) {
    CauseLog log;
    Run run(scenario);
    while (run.advance(&log)) {
    }
    return log.causes;
}

std::set<Cause> causes_in(std::string_view engine, const std::string& brushes, const std::string& rest) {
    return causes_in(
        scenario_from(R"({"brushes": [)" + brushes + "], " + rest + "}", {{"engine", std::string(engine)}}));
}

/// Behind a plane through the point 40 0 0.
std::string slab_facing(int x, int y, int z) {
    std::string planes = R"({"normal": [)" + std::to_string(x) + ", " + std::to_string(y) + ", " + std::to_string(z) +
                         R"(], "dist": )" + std::to_string(40 * x) + "}";
    for (const char* normal : {"1, 0, 0", "-1, 0, 0", "0, 1, 0", "0, -1, 0", "0, 0, 1", "0, 0, -1"})
        planes.append(R"(, {"dist": 999, "normal": [)").append(normal).append("]}");
    return R"({"planes": [)" + planes + "]}";
}

std::string walking(int yaw) {
    return R"("player": {"feet": [-60, 0, 0]}, "usercmds": [{"seconds": 40, "keys": ["forward"], "yaw": )" +
           std::to_string(yaw) + "}]";
}

TEST(Causes, AWallMetHeadOnIsOneInEveryEngineAndAGlancingOneIsNot) {
    const std::string room = level_floor + R"(, {"mins": [20, -9999, 0], "maxs": [40, 9999, 999]})";
    for (const EngineInfo& engine : engines()) {
        const int ahead = engine.name == "cryengine" ? -90 : 0;
        EXPECT_THAT(causes_in(engine.name, room, walking(ahead)), Contains(Cause::head_on)) << engine.name;
        EXPECT_THAT(causes_in(engine.name, room, walking(ahead + 45)), testing::IsEmpty()) << engine.name;
    }
}

TEST(Causes, ANarrowCornerWedgesAWalker) {
    const std::string room = level_floor + ", " + slab_facing(-1, 4, 0) + ", " + slab_facing(-1, -4, 0);
    for (const std::string engine : {"goldsrc", "source", "cryengine"})
        EXPECT_THAT(causes_in(engine, room, walking(engine == "cryengine" ? -85 : 5)), Contains(Cause::wedged))
            << engine;
}

TEST(Causes, AFunnelOfThreePlanesLeavesNoWayOn) {
    const std::string funnel = slab_facing(-4, 0, 1) + ", " + slab_facing(2, 3, 1) + ", " + slab_facing(2, -3, 1);
    const std::string fall = R"("player": {"feet": [40, 1, 200]}, "usercmds": [{"seconds": 4}])";
    for (const char* engine : {"goldsrc-25th", "source", "idtech4"})
        EXPECT_THAT(causes_in(engine, funnel, fall), Contains(Cause::corner)) << engine;
}

TEST(Causes, AWideCornerWouldTurnAWalkerBack) {
    const std::string room = level_floor + ", " + slab_facing(-2, 1, 0) + ", " + slab_facing(-2, -1, 0);
    for (const char* engine : {"goldsrc", "source"})
        EXPECT_THAT(causes_in(engine, room, walking(5)), Contains(Cause::turned_back)) << engine;
}

TEST(Causes, AFallIntoAGullyFollowsItsCrease) {
    const std::string gully = slab_facing(0, 2, 1) + ", " + slab_facing(0, -2, 1);
    const std::string fall =
        R"("player": {"feet": [0, 1, 60], "velocity": [30, 0, -20]}, "usercmds": [{"seconds": 4}])";
    for (const char* engine : {"goldsrc-25th", "idtech4", "cryengine"})
        EXPECT_THAT(causes_in(engine, gully, fall), Contains(Cause::crease)) << engine;
    EXPECT_THAT(causes_in("goldsrc", gully, fall), Contains(Cause::no_progress));
}

TEST(Causes, AMoveInsideASolidIsTrapped) {
    const std::string buried = R"("player": {"origin": [0, 0, -30], "velocity": [9, 0, 0]}, "usercmds": [{}])";
    for (const char* engine : {"source", "cryengine"})
        EXPECT_THAT(causes_in(engine, level_floor, buried), Contains(Cause::trapped)) << engine;
}

TEST(Causes, ASurferInSourceWhoStopsDeadGotNowhere) {
    const auto from = [](const std::string& height) {
        return causes_in(
            ScenarioSource(source_path("scenarios/source_surf.json"), {{"player.feet.2", height}}).build());
    };
    EXPECT_THAT(from("342"), Contains(Cause::no_progress));
    EXPECT_THAT(from("343"), testing::IsEmpty());
}

TEST(Causes, ACreepIsTooSlowButStandingStillNeedsNoReason) {
    for (const char* engine : {"goldsrc", "source"}) {
        const std::string player = R"("player": {"feet": [0, 0, 0]}, )";
        EXPECT_THAT(causes_in(engine, level_floor, player + R"("usercmds": [{"frames": 3, "forwardmove": 2}])"),
                    testing::ElementsAre(Cause::too_slow));
        EXPECT_THAT(causes_in(engine, level_floor, player + R"("usercmds": [{"frames": 3}])"), testing::IsEmpty());
    }
}

}  // namespace
}  // namespace pmsim::test
