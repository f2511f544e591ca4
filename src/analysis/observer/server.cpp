#include "analysis/observer/server.hpp"

#include "pmsim/core/error.hpp"

#include "analysis/observer/clock.hpp"
#include "analysis/observer/pose.hpp"
#include "math/degrees.hpp"
#include "math/functions.hpp"

namespace pmsim::observer {
namespace {

double received(const Encoding& encoding, double value) {
    const float result = quantise(encoding, narrow(value));
    if (!std::isfinite(result)) throw Error("network: a number in a snapshot is too large for a 32-bit float");
    return result;
}

/// The encodings are made for Quake's units.
Vec3d received(const SnapshotLayout::Axes& axes, const Vec3d& value, double units_per_length) {
    const Vec3d units = value * units_per_length;
    return Vec3d{received(axes[0], units.x), received(axes[1], units.y), received(axes[2], units.z)} / units_per_length;
}

double received_yaw(const SnapshotLayout& layout, double yaw) {
    if (!layout.has_quaternions) return received(layout.orientation, arc(yaw));
    constexpr double half_angle = radians_a_degree / 2;
    const auto [z, w] = math::sin_cos(arc(yaw) * half_angle);
    return math::atan2(received(layout.orientation, z), received(layout.orientation, w)) / half_angle;
}

NetworkSnapshot as_received(NetworkSnapshot snapshot, const SnapshotLayout& layout, double units_per_length) {
    const auto rate = [&](const Pose& value, const Encoding& turn) {
        return Pose{received(layout.motion, value.position, units_per_length), received(turn, value.yaw)};
    };
    snapshot.pose = {received(layout.position, snapshot.pose.position, units_per_length),
                     received_yaw(layout, snapshot.pose.yaw)};
    snapshot.velocity = rate(snapshot.velocity, layout.turn_rate);
    snapshot.acceleration = rate(snapshot.acceleration, layout.turn_acceleration);
    snapshot.mass = received(layout.mass, snapshot.mass);
    snapshot.inertia = received(layout.inertia, snapshot.inertia);
    snapshot.force = received({layout.force, layout.force, layout.force}, snapshot.force, units_per_length);
    snapshot.torque = received(layout.torque, snapshot.torque);
    return snapshot;
}

bool is_falling(const Frame& row) { return !row.on_ground && !row.on_ladder && row.water_level < 2; }

}  // namespace

Server::Server(const Network& network, double units_per_length)
    : network_(network), units_per_length_(units_per_length) {}

std::optional<NetworkSnapshot> Server::add(const Frame& row, const Engine& engine) {
    follow(row);
    if (state_.time < due_) return std::nullopt;
    schedule_next();
    weigh(row, engine);
    NetworkSnapshot snapshot = as_received(state_, network_.layout, units_per_length_);
    snapshot.entities = row.entities;
    ++state_.sequence;
    return snapshot;
}

void Server::follow(const Frame& row) {
    const Microseconds time = to_microseconds(row.time);
    const double seconds = to_seconds(time - state_.time);
    const bool teleported = row.events.has(Event::teleport);
    const bool has_rates = seconds > 0 && !teleported;

    const Pose velocity{widen(row.velocity) + widen(row.base_velocity),
                        has_rates ? arc(row.view.yaw - state_.pose.yaw) / seconds : 0};
    state_.acceleration = has_rates ? Pose{(velocity.position - state_.velocity.position) / seconds,
                                           (velocity.yaw - state_.velocity.yaw) / seconds}
                                    : Pose{};
    state_.velocity = velocity;
    state_.pose = {widen(row.origin), row.view.yaw};
    state_.time = time;
    if (teleported) ++state_.teleports;
}

void Server::weigh(const Frame& row, const Engine& engine) {
    if (network_.acceleration == Network::Acceleration::gravity)
        state_.acceleration = {is_falling(row) ? widen(engine.gravity()) : Vec3d{}};
    state_.hull = engine.body();
    const double width = (widen(state_.hull.maxs.x) - widen(state_.hull.mins.x)) * units_per_length_;
    state_.mass = network_.mass;
    state_.inertia = state_.mass * (width * width) / 6;
    state_.force = state_.acceleration.position * state_.mass;
    state_.torque = state_.inertia * state_.acceleration.yaw;
}

void Server::schedule_next() {
    // One row may cover any number of ticks, so the count starts from just short of the answer.
    auto tick = static_cast<std::uint64_t>(to_seconds(state_.time) * network_.snapshot_rate);
    while (tick_time(tick, network_.snapshot_rate) <= state_.time) ++tick;
    due_ = tick_time(tick, network_.snapshot_rate);
}

}  // namespace pmsim::observer
