#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "formats/table/result_column.hpp"
#include "scenario/network/network.hpp"

// What another player sees: a run is sent as snapshots over a simulated link, and drawn by each of several methods.
namespace pmsim {

using Microseconds = std::int64_t;

/// A position and a yaw in degrees, or how fast they change.
struct Pose {
    Vec3d position;
    double yaw = 0;
};

/// A row of the run as the client decodes it.
struct NetworkSnapshot {
    std::uint64_t sequence = 0;
    Microseconds time = 0;
    Box hull;
    std::uint64_t teleports = 0;
    Pose pose;
    Pose velocity;
    Pose acceleration;
    double mass = 0;
    double inertia = 0;
    Vec3d force;
    double torque = 0;
    EntityPoses entities;
};

/// A snapshot on its way over the link.
struct Packet {
    enum class Fate : std::uint8_t { in_flight, accepted, stale, lost };

    NetworkSnapshot snapshot;
    Microseconds arrival = 0;  ///< Unless it is lost.
    Fate fate = Fate::in_flight;
};

/// What one method draws in one render frame.
struct Drawing {
    std::uint64_t frame = 0;
    Microseconds time = 0;
    std::string_view method;
    Pose truth;
    Pose drawn;
    double error = 0;
    double yaw_error = 0;
    double snap = 0;
    std::uint64_t sequence = 0;
    Microseconds age = 0;
    bool frozen = false;
    bool turtle = false;
    std::optional<bool> in_solid;  ///< Nothing where the world is not known.
};

struct PacketCounts {
    std::uint64_t sent = 0;
    std::uint64_t lost = 0;
    std::uint64_t stale = 0;
};

/// How one method did over a whole run. `method_summary_columns` explains each member.
struct MethodSummary {
    std::string method;
    std::uint64_t frames = 0;  ///< With none, the figures from here to `penetration_time` mean nothing.
    double mean_error = 0;
    double p95_error = 0;
    double max_error = 0;
    double mean_yaw_error = 0;
    std::optional<double> effective_latency;  ///< Nothing if no delay that the link could cause fits.
    std::optional<double> shape_error;        ///< Likewise.
    std::uint64_t snaps = 0;
    double mean_snap = 0;
    double max_snap = 0;
    double frozen_time = 0;
    double turtle_time = 0;
    double penetration_time = 0;
    PacketCounts packets;
    double bytes_per_second = 0;
};

ResultColumns<Drawing> drawing_columns();
ResultColumns<Packet> packet_columns();
ResultColumns<MethodSummary> method_summary_columns();
/// The last of those. Release 1.0.0 lacked it, so a sweep has it after its closing columns.
inline constexpr std::string_view late_observer_column = "shape_error";

/// What to ask of an `Observer`. Any function may be empty.
struct ObserverOutputs {
    std::function<void(const Drawing&)> drawing;      ///< By frame, and then in the order of the methods.
    std::function<void(const Packet&)> packet;        ///< By sequence number, each once its fate is known.
    bool summary = true;                              ///< It keeps four bytes for each drawing, for the percentile.
    std::function<void(const std::string&)> warning;  ///< At the end, for each cause of a surprising result.
    bool knows_yaw = true;    ///< Otherwise each figure about it is not a number, which a table leaves empty.
    bool knows_world = true;  ///< Likewise.
};

/// Watches a run as its rows stream by, and never changes it.
class Observer {
public:
    explicit Observer(const Scenario& scenario, ObserverOutputs outputs = {});
    Observer(Observer&&) noexcept;
    Observer& operator=(Observer&&) noexcept;
    ~Observer();

    /// Takes every row from row 0, with the run's engine as that row left it.
    void add(const Frame& row, const Engine& engine);
    /// One summary for each method, if they were asked for.
    std::vector<MethodSummary> finish();

private:
    class Pipeline;
    std::unique_ptr<Pipeline> pipeline_;
};

/// Plays the whole scenario.
std::vector<MethodSummary> observe(const Scenario& scenario, ObserverOutputs outputs = {});

}  // namespace pmsim
