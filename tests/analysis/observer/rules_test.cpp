#include <algorithm>

#include "pmsim/sim/run.hpp"

#include "analysis/observer/watching.hpp"

namespace pmsim::test {
namespace {

const Changes turning{{"usercmds.0.yaw_step", "2"}};
const Changes teleporter{{"teleports", R"([{"mins": [300, -64, -64], "maxs": [332, 64, 64],
                                            "destination": [0, 200, 0], "angles": [0, 90, 0]}])"}};
const Changes on_a_floor{{"cvars.sv_gravity", "800"},
                         {"brushes", R"([{"mins": [-999, -999, -64], "maxs": [999, 999, 0.1]}])"},
                         {"player.feet", "[0, 0, 0.1]"}};

TEST(ObserverServer, SendsARowOnceHoweverManyTicksItCovers) {
    EXPECT_EQ(Watched("hold", {{"network.snapshot_rate", "1e7"}}).summary.packets.sent, 201);
    EXPECT_EQ(Watched("hold", {{"network.snapshot_rate", "1e-300"}}).summary.packets.sent, 1);
}

TEST(ObserverServer, SendsGravityOnlyInFreeFall) {
    EXPECT_EQ(Watched("hold", ballistic + Changes{{"player.gravity", "0.5"}}).snapshot(3).acceleration.position.z,
              -400);
    EXPECT_EQ(Watched("hold", on_a_floor).snapshot(3).acceleration.position.z, 0);
    const Changes pool{{"water", R"([{"mins": [-999, -999, -999], "maxs": [999, 999, 999]}])"}};
    EXPECT_EQ(Watched("hold", ballistic + pool).snapshot(3).acceleration.position.z, 0);
}

TEST(ObserverServer, AddsTheBaseVelocity) {
    const Changes wind{
        {"pushfields", R"([{"mins": [-999, -999, -99], "maxs": [999, 999, 99], "velocity": [0, 50, 0]}])"}};
    const Watched watched("first+sync", wind);
    EXPECT_EQ(watched.snapshot(3).velocity.position, (Vec3d{320, 50, 0}));
    EXPECT_THAT(watched.summary.max_error, about(0));
}

TEST(ObserverServer, MeasuresACollisionAsAHugeForce) {
    const Watched watched(
        "force", wall + turning + Changes{{"network.acceleration", "measured"}, {"network.snapshot_rate", "100"}});
    EXPECT_EQ(watched.snapshot(0).acceleration.position, Vec3d{});
    EXPECT_EQ(watched.snapshot(96).acceleration.position.x, -32000);
    EXPECT_EQ(watched.snapshot(96).force.x, -32000 * 80);
    EXPECT_EQ(watched.snapshot(1).acceleration.yaw, 20000);
    EXPECT_THAT(watched.snapshot(1).inertia, about(80 * 32 * 32 / 6.0));
    EXPECT_NEAR(watched.snapshot(1).torque / watched.snapshot(1).inertia, 20000, 0.01);
}

TEST(ObserverServer, CopesWithFramesOfNoLength) {
    const Changes pause{{"usercmds", R"([{"seconds": 1}, {"frames": 5, "msec": 0, "yaw_step": 10}, {"seconds": 1}])"},
                        {"network.acceleration", "measured"}};
    const Watched watched("second+sync", pause);
    EXPECT_EQ(watched.summary.frames, 171);
    EXPECT_THAT(watched.summary.max_error, about(0));
    EXPECT_EQ(watched.frame(99).truth.yaw, 0);
    EXPECT_EQ(watched.frame(100).truth.yaw, 50);
}

TEST(ObserverLink, OutagesMayOverlapAndComeInAnyOrder) {
    const Watched watched("hold",
                          {{"network.outages", R"([{"start": 1.5, "seconds": 0.1}, {"start": 0.2, "seconds": 0.5},
                                                           {"start": 0.3, "seconds": 0.1}])"}});
    EXPECT_EQ(watched.summary.packets.lost, 6);
}

TEST(ObserverLink, OneSettingLeavesTheOthersLuckAlone) {
    const Changes jitter{{"network.jitter", "0.04"}};
    const Watched clean("hold", jitter);
    const Watched lossy(
        "hold", jitter + Changes{{"network.loss", "0.5"}, {"network.outages", R"([{"start": 0, "seconds": 0.3}])"}});
    ASSERT_LT(lossy.summary.packets.lost, 18);
    for (const Packet& packet : lossy.packets) {
        if (packet.fate == Packet::Fate::lost) continue;
        EXPECT_EQ(packet.arrival, clean.packets[packet.snapshot.sequence].arrival);
    }
}

TEST(ObserverLink, APacketIsStaleExactlyWhenALaterOneArrivesFirst) {
    for (int seed = 0; seed < 5; ++seed) {
        const Watched watched(
            "hold", {{"network.seed", std::to_string(seed)}, {"network.jitter", "0.5"}, {"network.loss", "0.1"}});
        ASSERT_EQ(watched.packets.size(), 21);
        for (auto packet = watched.packets.begin(); packet != watched.packets.end(); ++packet) {
            if (packet->fate == Packet::Fate::lost) continue;
            const bool overtaken = std::any_of(packet, watched.packets.end(), [&](const Packet& later) {
                return later.fate != Packet::Fate::lost && later.arrival < packet->arrival;
            });
            EXPECT_EQ(packet->fate, overtaken ? Packet::Fate::stale : Packet::Fate::accepted);
        }
    }
}

TEST(ObserverClient, DrawsFromTheFirstArrivalToTheEndOfTheRun) {
    const Watched watched("hold");
    EXPECT_EQ(watched.drawings.front().frame, 5);
    EXPECT_EQ(watched.drawings.back().frame, 200);
    EXPECT_EQ(Watched("hold", {{"network.latency", "0"}}).frame(200).sequence, 20);
    EXPECT_THAT(Watched("hold", {{"network.loss", "1"}}).drawings, testing::IsEmpty());
}

TEST(ObserverClient, TurnsTheShortWayRound) {
    EXPECT_THAT(Watched("quake2", turning).summary.mean_yaw_error, about(200 * 0.15));
    EXPECT_THAT(Watched("buffered", turning).summary.mean_yaw_error, about(200 * 0.25));
    EXPECT_THAT(Watched("first+sync", turning + Changes{{"network.render_rate", "144"}}).summary.mean_yaw_error,
                about(0));
}

TEST(ObserverClient, BlendsAJumpInYawAway) {
    const Watched watched("first+blend", {{"usercmds", R"([{"seconds": 0.95}, {"seconds": 1, "yaw": -40}])"}});
    EXPECT_THAT(watched.frame(105).drawn.yaw, about(0));
    EXPECT_THAT(watched.frame(110).drawn.yaw, about(-20));
    EXPECT_THAT(watched.frame(115).drawn.yaw, about(-40));
}

TEST(ObserverClient, NeverDrawsTheWayThroughATeleport) {
    for (const char* method : {"quake2", "buffered", "hybrid", "second+sync+blend"}) {
        const Watched watched(method, teleporter + Changes{{"network.render_rate", "330"}});
        EXPECT_EQ(watched.summary.snaps, 0) << method;
        EXPECT_EQ(watched.drawings.back().drawn.position.y, 200) << method;
        for (const Drawing& drawing : watched.drawings) {
            ASSERT_THAT(drawing.drawn.position.y, testing::AnyOf(0, 200)) << method;
            ASSERT_THAT(drawing.truth.position.y, testing::AnyOf(0, 200));
        }
    }
}

TEST(ObserverClient, Quake2TakesALongMoveForATeleport) {
    const auto snaps_at = [](const char* speed) {
        return Watched("quake2", {{"cvars.sv_maxvelocity", "9000"}, {"player.velocity.0", speed}}).summary.snaps;
    };
    EXPECT_EQ(snaps_at("5100"), 0);
    EXPECT_EQ(snaps_at("5140"), 17);
}

TEST(ObserverClient, AForceMeansNothingWithoutAMass) {
    const Changes feather = ballistic + Changes{{"network.quantisation", "shorts"}, {"network.mass", "0.1"}};
    EXPECT_EQ(Watched("force", feather).summary.mean_error, Watched("first", feather).summary.mean_error);
}

TEST(ObserverClient, ClippingSlidesAlongAWall) {
    const Watched watched("first+sync+clip", wall + Changes{{"player.velocity.1", "100"}});
    EXPECT_THAT(watched.summary.max_error, about(0));
}

TEST(ObserverClient, HybridClipsItsExtrapolation) {
    const Changes silence = wall + Changes{{"network.outages", R"([{"start": 0.9, "seconds": 2}])"}};
    EXPECT_GT(Watched("hybrid", silence).summary.penetration_time, 0.5);
    EXPECT_EQ(Watched("hybrid+clip", silence).summary.penetration_time, 0);
}

TEST(ObserverClient, RoundingIntoTheFloorIsNotPenetration) {
    const Watched watched("first+clip", on_a_floor + Changes{{"network.quantisation", "shorts"},
                                                             {"player.feet.2", "0.07"},
                                                             {"brushes.0.maxs.2", "0.07"}});
    ASSERT_EQ(watched.snapshot(5).pose.position.z, 36);
    EXPECT_EQ(watched.summary.penetration_time, 0);
    EXPECT_GT(watched.frame(24).drawn.position.x, watched.frame(15).drawn.position.x + 10);
}

TEST(ObserverSummary, SnapsDoNotDependOnTheRenderRate) {
    const Watched slow("hold", {{"network.render_rate", "2"}, {"network.warmup", "0"}});
    EXPECT_THAT(slow.frame(2).snap, about(5 * 32));
    EXPECT_EQ(slow.summary.snaps, 19);
    EXPECT_THAT(slow.summary.max_snap, about(32));
    EXPECT_EQ(Watched("hold", {{"network.snap_threshold", "33"}}).summary.snaps, 0);
}

TEST(ObserverSummary, TheEffectiveLatencyRunsFromNoneToASecond) {
    EXPECT_EQ(Watched("buffered", {{"player.velocity.0", "0"}}).summary.effective_latency, 0);
    EXPECT_EQ(Watched("first", {{"network.latency", "0.999"}}).summary.effective_latency, 0.999);
    EXPECT_EQ(Watched("first", {{"network.latency", "1.5"}}).summary.effective_latency, 1.5);
    const Changes slow{{"network.latency", "50.003"}, {"usercmds.0.seconds", "51"}, {"network.render_rate", "10"}};
    EXPECT_EQ(Watched("first", slow).summary.effective_latency, 50.003);
    EXPECT_EQ(
        Watched("quake2", {{"network.snapshot_rate", "0.8"}, {"network.warmup", "1.5"}, {"usercmds.0.seconds", "4"}})
            .summary.effective_latency,
        1.3);
}

TEST(ObserverWarnings, NameWhatTheSettingsAloneCause) {
    for (const auto& [changes, words] : std::vector<std::pair<Changes, std::string>>{
             {{{"network.snapshot_rate", "64"}}, "does not divide the frame rate"},
             {{{"network.snapshot_rate", "128"}}, "is above the frame rate"},
             {{{"network.latency", "50"}}, "network.latency is in seconds"},
             {{{"network.loss", "1"}}, "every packet is lost"},
             {{{"network.warmup", "3"}}, "ends before network.warmup"},
             {{{"network.quantisation", "delta"}, {"player.origin.0", "5000"}}, "positions are clamped"},
             {{{"network.quantisation", "shorts"}, {"player.origin.1", "-5000"}}, "positions are clamped"},
         })
        EXPECT_THAT(Watched("quake2", changes).warnings, testing::HasSubstr(words));
    for (const Changes& changes :
         {Changes{}, Changes{{"network.quantisation", "delta"}}, Changes{{"network.loss", "0.3"}},
          Changes{{"network.snapshot_rate", "100"}}, Changes{{"network.jitter", "0.05"}}})
        EXPECT_EQ(Watched("quake2", changes).warnings, "");
    EXPECT_EQ(Watched("first", {{"network.snapshot_rate", "64"}}).warnings, "");
}

TEST(Observer, ReportsWhileTheRunGoesOn) {
    const Scenario scenario = scenario_from(straight_flight);
    Microseconds last_drawn = 0;
    Microseconds last_logged = 0;
    Observer observer(scenario, {[&](const Drawing& drawing) { last_drawn = drawing.time; },
                                 [&](const Packet& packet) { last_logged = packet.snapshot.time; }, false});
    for (pmsim::Run run(scenario); run.frame().number <= 100; run.advance()) observer.add(run.frame(), run.engine());
    EXPECT_EQ(last_drawn, 990000);
    EXPECT_EQ(last_logged, 900000);
}

TEST(Observer, PredictsAFallAndStopsAtTheFloorInEveryEngine) {
    for (const EngineInfo& engine : engines()) {
        SCOPED_TRACE(engine.name);
        const Scenario scenario = scenario_from(
            R"({"params": {"u": 1}, "usercmds": [{"seconds": 1.5}], "player": {"feet": [0, 0, "120 / u"]},
                "brushes": [{"mins": [-99, -99, -99], "maxs": [99, 99, 0]}],
                "network": {"quantisation": "delta", "latency": 0.1, "methods": "quake2,second+sync,second+sync+clip"}})",
            {{"engine", std::string(engine.name)}, {"params.u", std::to_string(engine.units_per_length)}});
        const std::vector<MethodSummary> summaries = observe(scenario);
        EXPECT_GT(summaries[0].max_error * engine.units_per_length, 30);
        EXPECT_GT(summaries[1].penetration_time, 0);
        EXPECT_EQ(summaries[2].penetration_time, 0);
        EXPECT_LT(summaries[2].mean_error * engine.units_per_length, 1);
    }
}

}  // namespace
}  // namespace pmsim::test
