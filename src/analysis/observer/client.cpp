#include "analysis/observer/client.hpp"

#include "analysis/observer/clock.hpp"
#include "analysis/observer/pose.hpp"

namespace pmsim::observer {
namespace {

Pose known_acceleration(const NetworkSnapshot& snapshot, Method::Kind kind) {
    if (kind == Method::Kind::second) return snapshot.acceleration;
    if (kind != Method::Kind::force) return {};
    return {snapshot.mass != 0 ? snapshot.force / snapshot.mass : Vec3d{},
            snapshot.inertia != 0 ? snapshot.torque / snapshot.inertia : 0};
}

template <class Value>
Value travelled(const Value& start, const Value& velocity, const Value& acceleration, double seconds) {
    return start + velocity * seconds + acceleration * (0.5 * seconds * seconds);
}

}  // namespace

Client::Client(const Method& method, const Network& network, const Scenario& scenario, Scenery& scenery)
    : method_(method),
      scenery_(scenery),
      interval_(tick_time(1, network.snapshot_rate)),
      buffer_delay_(to_microseconds(network.latency) + to_microseconds(or_intervals(network.interp_delay, 2, network))),
      max_extrapolation_(to_microseconds(network.max_extrapolation)),
      blend_time_(to_microseconds(or_intervals(network.blend_time, 1, network))),
      longest_interpolation_(512 / scenario.engine->units_per_length) {}

double Client::accept(const Packet& packet) {
    if (!newest_ || newest_->teleports != packet.snapshot.teleports) {
        take(packet, false);
        return 0;
    }
    const Microseconds now = packet.arrival;
    const Pose before = draw(now);
    const Vec3d old_velocity = velocity(now);
    take(packet, true);
    if (method_.blend) blend_ = {before.position, old_velocity, velocity(now), arc(before.yaw - extrapolate(now).yaw)};
    return length(draw(now).position - before.position);
}

void Client::take(const Packet& packet, bool follows_on) {
    const NetworkSnapshot& snapshot = packet.snapshot;
    earlier_ = follows_on ? newest_->pose : snapshot.pose;
    earlier_time_ = follows_on ? newest_->time : snapshot.time;
    // Quake 2 takes so long a move for a teleport.
    if (largest_magnitude(snapshot.pose.position - earlier_.position) > longest_interpolation_)
        earlier_ = snapshot.pose;

    newest_ = snapshot;
    arrival_ = packet.arrival;
    acceleration_ = known_acceleration(snapshot, method_.kind);
    blend_.reset();
    if (snapshot.entities.size() > 0) {
        entities_.add(snapshot.time, snapshot.entities);
        entities_.forget_before(time_shown(arrival_));
    }
    if (method_.clip) {
        scenery_.arrange(snapshot.entities);
        clip_start_ = scenery_.free_point(snapshot.hull, snapshot.pose.position);
    }
    if (method_.has_buffer()) {
        buffer_.add(snapshot.time, snapshot.pose, snapshot.teleports, snapshot.velocity.position);
        buffer_.forget_before(arrival_ - buffer_delay_);
    }
}

Pose Client::draw(Microseconds time) const {
    switch (method_.kind) {
        case Method::Kind::hold: return newest_->pose;
        case Method::Kind::quake2: return interpolate(time);
        case Method::Kind::buffered: return buffer_.at(time - buffer_delay_);
        case Method::Kind::hermite: return buffer_.curved_at(time - buffer_delay_);
        case Method::Kind::hybrid: return time - arrival_ <= interval_ ? interpolate(time) : clipped(extrapolate(time));
        default: return clipped(blended(extrapolate(time), time));
    }
}

bool Client::is_frozen(Microseconds time) const {
    switch (method_.kind) {
        case Method::Kind::hold:
        case Method::Kind::quake2: return time - arrival_ > interval_;
        case Method::Kind::buffered:
        case Method::Kind::hermite: return time - buffer_delay_ > newest_->time;
        default: return age(time) > max_extrapolation_;
    }
}

bool Client::is_in_solid(const Vec3d& position, Microseconds time) const {
    if (newest_->entities.size() > 0) scenery_.arrange(entities_.at(time_shown(time)));
    return !scenery_.free_point(newest_->hull, position);
}

/// The moment of the run that the map is drawn at. A client that extrapolates leaves it as the newest snapshot has it.
Microseconds Client::time_shown(Microseconds time) const {
    if (method_.has_buffer()) return time - buffer_delay_;
    if (method_.kind != Method::Kind::quake2 && method_.kind != Method::Kind::hybrid) return newest_->time;
    return earlier_time_ +
           to_microseconds(to_seconds(newest_->time - earlier_time_) * progress(time - arrival_, interval_));
}

Pose Client::interpolate(Microseconds time) const {
    return between(earlier_, newest_->pose, progress(time - arrival_, interval_));
}

Pose Client::extrapolate(Microseconds time) const {
    const double seconds = seconds_ahead(time);
    return {travelled(newest_->pose.position, newest_->velocity.position, acceleration_.position, seconds),
            travelled(newest_->pose.yaw, newest_->velocity.yaw, acceleration_.yaw, seconds)};
}

/// Projective velocity blending.
Pose Client::blended(const Pose& plain, Microseconds time) const {
    const double weight = progress(time - arrival_, blend_time_);
    if (!blend_ || weight == 1) return plain;
    const Vec3d mixed_velocity = between(blend_->old_velocity, blend_->new_velocity, weight);
    const Vec3d projected =
        travelled(blend_->start, mixed_velocity, acceleration_.position, to_seconds(time - arrival_));
    return {between(projected, plain.position, weight), plain.yaw + (1 - weight) * blend_->yaw_gap};
}

Pose Client::clipped(const Pose& pose) const {
    if (!clip_start_) return pose;
    scenery_.arrange(newest_->entities);
    return {scenery_.slide(newest_->hull, *clip_start_, pose.position), pose.yaw};
}

Vec3d Client::velocity(Microseconds time) const {
    return is_frozen(time) ? Vec3d{} : newest_->velocity.position + acceleration_.position * seconds_ahead(time);
}

Microseconds Client::age(Microseconds time) const {
    if (method_.sync) return time - newest_->time;
    return time - arrival_ - (method_.kind == Method::Kind::hybrid ? interval_ : 0);
}

double Client::seconds_ahead(Microseconds time) const { return to_seconds(std::min(age(time), max_extrapolation_)); }

}  // namespace pmsim::observer
