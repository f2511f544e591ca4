#include <cmath>

#include "analysis/observer/clock.hpp"
#include "analysis/observer/observer.hpp"
#include "math/degrees.hpp"

namespace pmsim {
namespace {

using observer::to_seconds;

std::uint64_t flag(bool value) { return value ? 1 : 0; }

Cell yaw_cell(double degrees) { return std::isnan(degrees) ? Cell() : Cell(narrowed_yaw(degrees)); }

Cell arrival_of(const Packet& packet) {
    return packet.fate == Packet::Fate::lost ? Cell() : Cell(to_seconds(packet.arrival));
}

std::string fate_of(const Packet& packet) {
    constexpr std::array<const char*, 4> names{"in_flight", "accepted", "stale", "lost"};
    return names[static_cast<std::size_t>(packet.fate)];
}

template <class Written, auto Member>
Cell statistic(const MethodSummary& summary) {
    return summary.frames > 0 ? Cell(static_cast<Written>(summary.*Member)) : Cell();
}

}  // namespace

ResultColumns<Drawing> drawing_columns() {
    static constexpr auto columns = std::to_array<ResultColumn<Drawing>>({
        {"frame", "The render frame's number", [](const Drawing& row) -> Cell { return row.frame; }},
        {"time", "Its time in seconds", [](const Drawing& row) -> Cell { return to_seconds(row.time); }},
        {"method", "The name as given", [](const Drawing& row) -> Cell { return std::string(row.method); }},
        {"true_x", "Where the player is", [](const Drawing& row) -> Cell { return narrow(row.truth.position.x); }},
        {"true_y", "Where the player is", [](const Drawing& row) -> Cell { return narrow(row.truth.position.y); }},
        {"true_z", "Where the player is", [](const Drawing& row) -> Cell { return narrow(row.truth.position.z); }},
        {"true_yaw", "The player's yaw", [](const Drawing& row) -> Cell { return yaw_cell(row.truth.yaw); }},
        {"x", "Where the player is drawn", [](const Drawing& row) -> Cell { return narrow(row.drawn.position.x); }},
        {"y", "Where the player is drawn", [](const Drawing& row) -> Cell { return narrow(row.drawn.position.y); }},
        {"z", "Where the player is drawn", [](const Drawing& row) -> Cell { return narrow(row.drawn.position.z); }},
        {"yaw", "The yaw that is drawn", [](const Drawing& row) -> Cell { return yaw_cell(row.drawn.yaw); }},
        {"error", "The distance between the two", [](const Drawing& row) -> Cell { return narrow(row.error); }},
        {"yaw_error", "The angle between the two", [](const Drawing& row) -> Cell { return narrow(row.yaw_error); }},
        {"snap", "The sum of the snaps since the last frame",
         [](const Drawing& row) -> Cell { return narrow(row.snap); }},
        {"sequence", "The newest snapshot's number", [](const Drawing& row) -> Cell { return row.sequence; }},
        {"age", "Seconds since it was taken", [](const Drawing& row) -> Cell { return to_seconds(row.age); }},
        {"frozen", "1 if the method has run out of data", [](const Drawing& row) -> Cell { return flag(row.frozen); }},
        {"turtle", "1 if the player is shown as lagged", [](const Drawing& row) -> Cell { return flag(row.turtle); }},
        {"in_solid", "1 if the player is drawn inside a solid",
         [](const Drawing& row) -> Cell { return row.in_solid ? Cell(flag(*row.in_solid)) : Cell(); }},
    });
    return columns;
}

ResultColumns<Packet> packet_columns() {
    static constexpr auto columns = std::to_array<ResultColumn<Packet>>({
        {"sequence", "Its number, from 0", [](const Packet& row) -> Cell { return row.snapshot.sequence; }},
        {"time", "When it was sent", [](const Packet& row) -> Cell { return to_seconds(row.snapshot.time); }},
        {"arrival", "When it arrived; empty if lost", [](const Packet& row) -> Cell { return arrival_of(row); }},
        {"fate", "`accepted`, `stale` or `lost`", [](const Packet& row) -> Cell { return fate_of(row); }},
        {"x", "Position", [](const Packet& row) -> Cell { return narrow(row.snapshot.pose.position.x); }},
        {"y", "Position", [](const Packet& row) -> Cell { return narrow(row.snapshot.pose.position.y); }},
        {"z", "Position", [](const Packet& row) -> Cell { return narrow(row.snapshot.pose.position.z); }},
        {"yaw", "Yaw", [](const Packet& row) -> Cell { return narrowed_yaw(row.snapshot.pose.yaw); }},
        {"vx", "Velocity", [](const Packet& row) -> Cell { return narrow(row.snapshot.velocity.position.x); }},
        {"vy", "Velocity", [](const Packet& row) -> Cell { return narrow(row.snapshot.velocity.position.y); }},
        {"vz", "Velocity", [](const Packet& row) -> Cell { return narrow(row.snapshot.velocity.position.z); }},
        {"ax", "Acceleration", [](const Packet& row) -> Cell { return narrow(row.snapshot.acceleration.position.x); }},
        {"ay", "Acceleration", [](const Packet& row) -> Cell { return narrow(row.snapshot.acceleration.position.y); }},
        {"az", "Acceleration", [](const Packet& row) -> Cell { return narrow(row.snapshot.acceleration.position.z); }},
        {"omega", "Degrees a second", [](const Packet& row) -> Cell { return narrow(row.snapshot.velocity.yaw); }},
        {"alpha", "Degrees a second squared",
         [](const Packet& row) -> Cell { return narrow(row.snapshot.acceleration.yaw); }},
        {"mass", "Mass", [](const Packet& row) -> Cell { return narrow(row.snapshot.mass); }},
        {"inertia", "Inertia about z", [](const Packet& row) -> Cell { return narrow(row.snapshot.inertia); }},
        {"fx", "Force", [](const Packet& row) -> Cell { return narrow(row.snapshot.force.x); }},
        {"fy", "Force", [](const Packet& row) -> Cell { return narrow(row.snapshot.force.y); }},
        {"fz", "Force", [](const Packet& row) -> Cell { return narrow(row.snapshot.force.z); }},
        {"torque", "Torque about z", [](const Packet& row) -> Cell { return narrow(row.snapshot.torque); }},
    });
    return columns;
}

ResultColumns<MethodSummary> method_summary_columns() {
    static constexpr auto columns = std::to_array<ResultColumn<MethodSummary>>({
        {"method", "The name as given", [](const MethodSummary& row) -> Cell { return row.method; }},
        {"frames", "Render frames from `warmup` on", [](const MethodSummary& row) -> Cell { return row.frames; }},
        {"mean_error", "The mean distance from the truth", statistic<float, &MethodSummary::mean_error>},
        {"p95_error", "Its 95th percentile", statistic<float, &MethodSummary::p95_error>},
        {"max_error", "Its largest value", statistic<float, &MethodSummary::max_error>},
        {"mean_yaw_error", "The mean angle from the truth", statistic<float, &MethodSummary::mean_yaw_error>},
        {"effective_latency", "The delay of the truth that best fits what is drawn",
         [](const MethodSummary& row) { return row.effective_latency ? Cell(*row.effective_latency) : Cell(); }},
        {"snaps", "Corrections above `snap_threshold`", statistic<std::uint64_t, &MethodSummary::snaps>},
        {"mean_snap", "Their mean size", statistic<float, &MethodSummary::mean_snap>},
        {"max_snap", "The largest", statistic<float, &MethodSummary::max_snap>},
        {"frozen_time", "Seconds spent out of data", statistic<double, &MethodSummary::frozen_time>},
        {"turtle_time", "Seconds shown as lagged", statistic<double, &MethodSummary::turtle_time>},
        {"penetration_time", "Seconds drawn inside a solid", statistic<double, &MethodSummary::penetration_time>},
        {"sent", "Packets in the whole run", [](const MethodSummary& row) -> Cell { return row.packets.sent; }},
        {"lost", "Those that never arrived", [](const MethodSummary& row) -> Cell { return row.packets.lost; }},
        {"stale", "Those that a newer one overtook",
         [](const MethodSummary& row) -> Cell { return row.packets.stale; }},
        {"bytes_per_second", "For the groups that the method uses",
         [](const MethodSummary& row) -> Cell { return row.bytes_per_second; }},
        {late_observer_column, "The mean error once the picture is shifted by `effective_latency`",
         [](const MethodSummary& row) { return row.shape_error ? Cell(narrow(*row.shape_error)) : Cell(); }},
    });
    return columns;
}

}  // namespace pmsim
