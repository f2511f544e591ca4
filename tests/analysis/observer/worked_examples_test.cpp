#include "analysis/observer/watching.hpp"

namespace pmsim::test {
namespace {

/// `count` snaps, all of one size.
void expect_snaps(const MethodSummary& summary, std::uint64_t count, double size = 0) {
    EXPECT_EQ(summary.snaps, count) << summary.method;
    EXPECT_THAT(summary.mean_snap, about(size)) << summary.method;
    EXPECT_THAT(summary.max_snap, about(size)) << summary.method;
}

TEST(WorkedExample, SnapshotsAreTheFirstRowsAtOrAfterTheirTicks) {
    const Watched watched("hold", {{"network.snapshot_rate", "30"}});
    const std::array<Microseconds, 6> times{0, 40000, 70000, 100000, 140000, 170000};
    for (std::size_t i = 0; i < times.size(); ++i) EXPECT_EQ(watched.snapshot(i).time, times[i]);
}

TEST(WorkedExample, ConstantVelocity) {
    struct Row {
        const char* method;
        double mean_error, max_error, latency;
        std::uint64_t snaps;
        double snap, bytes;
    };
    for (const Row& row : std::vector<Row>{{"hold", 30.41, 44.8, 0.095, 17, 32, 360},
                                           {"quake2", 48, 48, 0.15, 0, 0, 360},
                                           {"hybrid", 48, 48, 0.15, 0, 0, 640},
                                           {"buffered", 80, 80, 0.25, 0, 0, 360},
                                           {"first", 16, 16, 0.05, 0, 0, 640},
                                           {"first+sync", 0, 0, 0, 0, 0, 640}}) {
        SCOPED_TRACE(row.method);
        const MethodSummary summary = Watched(row.method).summary;
        EXPECT_EQ(summary.frames, 171);
        EXPECT_EQ(summary.packets.sent, 21);
        EXPECT_THAT(summary.mean_error, about(row.mean_error));
        EXPECT_THAT(summary.max_error, about(row.max_error));
        EXPECT_EQ(summary.effective_latency, row.latency);
        expect_snaps(summary, row.snaps, row.snap);
        EXPECT_EQ(summary.bytes_per_second, row.bytes);
        EXPECT_EQ(summary.frozen_time, 0);
    }
    EXPECT_THAT(Watched("hold").frame(35).error, about(16));
    for (const char* rate : {"60", "144"}) {
        const MethodSummary summary = Watched("quake2", {{"network.render_rate", rate}}).summary;
        EXPECT_THAT(summary.mean_error, about(48));
        EXPECT_THAT(summary.max_error, about(48));
    }
}

TEST(WorkedExample, BallisticFlight) {
    struct Row {
        const char* method;
        double mean_error, max_error;
        std::uint64_t snaps;
        double snap;
    };
    for (const Row& row : std::vector<Row>{{"quake2", 93.733, 176.647, 0, 0},
                                           {"first", 33.309, 62.097, 17, 4},
                                           {"first+sync", 3.940, 7.84, 17, 8},
                                           {"second", 32.582, 61.131, 0, 0},
                                           {"second+sync", 0, 0, 0, 0},
                                           {"force+sync", 0, 0, 0, 0}}) {
        const MethodSummary summary = Watched(row.method, ballistic).summary;
        EXPECT_THAT(summary.mean_error, about(row.mean_error)) << row.method;
        EXPECT_THAT(summary.max_error, about(row.max_error)) << row.method;
        expect_snaps(summary, row.snaps, row.snap);
    }
    EXPECT_EQ(Watched("second", ballistic).summary.effective_latency, 0.05);
    for (const auto& [quantisation, limit] : {std::pair{"shorts", 0.25}, std::pair{"delta", 0.085}}) {
        const Watched watched("second+sync", ballistic + Changes{{"network.quantisation", quantisation}});
        EXPECT_LT(watched.summary.max_error, limit);
        EXPECT_GT(watched.summary.max_error, 0.01);
    }
}

TEST(WorkedExample, Outage) {
    struct Row {
        const char* method;
        double max_error;
        std::uint64_t snaps;
        double snap, frozen_time;
    };
    for (const Row& row : std::vector<Row>{{"quake2", 144, 0, 0, 0.29},
                                           {"buffered", 140.8, 1, 64, 0.19},
                                           {"hybrid", 144, 1, 96, 0},
                                           {"first", 16, 0, 0, 0},
                                           {"first+sync", 0, 0, 0, 0}}) {
        SCOPED_TRACE(row.method);
        const MethodSummary summary =
            Watched(row.method, {{"network.outages", R"([{"start": 1, "seconds": 0.3}])"}}).summary;
        EXPECT_EQ(summary.packets.lost, 3);
        EXPECT_EQ(summary.turtle_time, 0.19);
        EXPECT_THAT(summary.max_error, about(row.max_error));
        expect_snaps(summary, row.snaps, row.snap);
        EXPECT_EQ(summary.frozen_time, row.frozen_time);
    }
    const Watched long_outage("first+sync", {{"network.outages", R"([{"start": 0.5, "seconds": 1}])"}});
    EXPECT_EQ(long_outage.summary.frozen_time, 0.64);
    expect_snaps(long_outage.summary, 1, 208);
}

TEST(WorkedExample, Wall) {
    struct Row {
        const char* method;
        double max_error;
        std::uint64_t snaps;
        double snap, penetration_time;
    };
    for (const Row& row : std::vector<Row>{{"quake2", 48, 0, 0, 0},
                                           {"first", 16, 1, 14.031, 0.04},
                                           {"first+sync", 26.831, 1, 30.031, 0.09},
                                           {"first+sync+clip", 0, 0, 0, 0},
                                           {"first+sync+blend", 30.031, 0, 0, 0.19}}) {
        const MethodSummary summary = Watched(row.method, wall).summary;
        EXPECT_THAT(summary.max_error, about(row.max_error)) << row.method;
        expect_snaps(summary, row.snaps, row.snap);
        EXPECT_EQ(summary.penetration_time, row.penetration_time) << row.method;
    }
    const Watched blended("first+sync+blend", wall);
    EXPECT_THAT(blended.frame(105).drawn.position.x, about(336));
    EXPECT_THAT(blended.frame(110).drawn.position.x, about(324.984));
    EXPECT_THAT(blended.frame(115).drawn.position.x, about(305.969));
}

const Changes bad_link{
    {"network.jitter", "0.04"}, {"network.loss", "0.2"}, {"network.reorder", "0.2"}, {"network.warmup", "0.5"}};

TEST(WorkedExample, PacketsOnABadLink) {
    const Watched watched("hold", bad_link);
    const std::array<Microseconds, 5> arrivals{79831, 167771, 270923, 366166, 471203};
    for (std::size_t i = 0; i < arrivals.size(); ++i) EXPECT_EQ(watched.packets[i].arrival, arrivals[i]);
    std::string fates;
    for (const Packet& packet : watched.packets) fates += "?.SL"[static_cast<int>(packet.fate)];
    EXPECT_EQ(fates, ".....L.L.......S.L.L.");
    EXPECT_EQ(watched.packets[15].arrival, 1712977);
    EXPECT_EQ(watched.summary.packets.lost, 4);
    EXPECT_EQ(watched.summary.packets.stale, 1);
}

TEST(WorkedExample, DrawingOnABadLink) {
    struct Row {
        const char* method;
        double mean_error, p95_error, max_error, latency;
        std::uint64_t snaps;
        double max_snap, frozen_time;
    };
    for (const Row& row : std::vector<Row>{{"quake2", 68.009, 121.6, 137.839, 0.213, 3, 53.412, 0.53},
                                           {"buffered", 83.751, 115.2, 137.6, 0.262, 3, 59.319, 0.21},
                                           {"first", 23.032, 27.683, 75.319, 0.072, 9, 58.706, 0},
                                           {"first+sync", 0, 0, 0, 0, 0, 0, 0}}) {
        SCOPED_TRACE(row.method);
        const MethodSummary summary = Watched(row.method, bad_link).summary;
        EXPECT_THAT(summary.mean_error, about(row.mean_error));
        EXPECT_THAT(summary.p95_error, about(row.p95_error));
        EXPECT_THAT(summary.max_error, about(row.max_error));
        EXPECT_EQ(summary.effective_latency, row.latency);
        EXPECT_EQ(summary.snaps, row.snaps);
        EXPECT_THAT(summary.max_snap, about(row.max_snap));
        EXPECT_EQ(summary.frozen_time, row.frozen_time);
    }
}

}  // namespace
}  // namespace pmsim::test
