#include "analysis/jumps/flight.hpp"

#include "math/arithmetic.hpp"
#include "math/degrees.hpp"
#include "math/functions.hpp"
#include "world/hull.hpp"

namespace pmsim::jumps {
namespace {

Flight::Kind kind_of(const Moment& take_off, const Frame& row) {
    if (row.events.has(Event::jump)) return Flight::Kind::jump;
    if (row.events.has(Event::ducktap)) return Flight::Kind::tap;
    return take_off.on_ladder ? Flight::Kind::ladder : Flight::Kind::fall;
}

/// Read from the wished direction and not from the keys, so that input without buttons counts too.
std::optional<JumpStrafe::Side> steering_side(const Frame& row, const Vec3d& velocity) {
    const auto [sin, cos] = math::sin_cos(widen(row.view.yaw) * radians_a_degree);
    const Vec3d wish = Vec3d{cos, sin, 0} * row.forwardmove + Vec3d{sin, -cos, 0} * row.sidemove;
    const double turn = cross(velocity, wish).z;
    if (std::abs(turn) <= 0.001 * length(level(velocity)) * length(wish)) return std::nullopt;
    return turn > 0 ? JumpStrafe::Side::left : JumpStrafe::Side::right;
}

/// It stands up in mid-air, and jumps from where the feet then are.
double level_of_jumpbug(const Moment& before, const Moment& now) {
    if (!now.has_origin_at_feet()) return before.origin.z - half_extents(Hull::standing).z;
    return now.origin.z - now.velocity.z * (now.time - before.time);
}

void count_change(SpeedChanges& changes, double change) {
    ++changes.frames;
    if (change > 0.001) ++changes.gaining_frames;
    (change > 0 ? changes.gain : changes.loss) += std::abs(change);
}

/// Where the player would be after falling `height` from `from`. The last frame seldom ends exactly at touchdown.
Vec3d corrected_landing(const Moment& from, double height, double gravity) {
    const double vz = from.velocity.z;
    const double seconds = (vz + std::sqrt(vz * vz + 2 * gravity * std::max(height, 0.0))) / gravity;
    return from.origin + level(from.velocity) * seconds;
}

/// With the box's width, it is the widest gap that the jump could have crossed.
double distance_to(const Flight& flight, const Vec3d& end) {
    if (flight.kind == Flight::Kind::ladder) return length(level(end - flight.first.origin));
    return length(level(end - flight.take_off.origin)) + 2 * flight.take_off.half_width();
}

void measure_air(const Flight& flight, const AirRows& air, Jump& jump) {
    jump.max_speed = air.max_speed;
    jump.height = air.top + flight.first.body.mins.z - flight.level;
    jump.air_frames =
        std::min(air.last.frame + 1, flight.landing ? flight.landing->frame : UINT64_MAX) - flight.take_off.frame;
    jump.changes = air.changes;
    if (!air.strafe) return;
    jump.strafes = flight.finished_strafes;
    jump.strafes.resize(static_cast<std::size_t>(air.strafe->number));
    jump.strafes.back() = *air.strafe;
}

}  // namespace

Flight::Flight(const Moment& before, const Frame& row, const Moment& now)
    : kind(kind_of(before, row)),
      is_jumpbug(row.events.has(Event::jumpbug) && !(before.has_origin_at_feet() && before.ground_frames > 0)),
      take_off(before),
      first(now),
      level(is_jumpbug ? level_of_jumpbug(before, now) : before.feet()),
      stays_ducked(before.ducked),
      all{before, before.speed, now.origin.z} {}

void Flight::add(const Frame& row, const Moment& now) {
    if (!is_reported()) return;
    const std::optional<JumpStrafe::Side> side = steering_side(row, all.last.velocity);
    if (side && (!all.strafe || all.strafe->side != *side)) {
        if (all.strafe) finished_strafes.push_back(*all.strafe);
        all.strafe = JumpStrafe{first.frame, finished_strafes.size() + 1, *side};
    }
    const double change = now.speed - all.last.speed;
    count_change(all.changes, change);
    if (all.strafe) count_change(all.strafe->changes, change);
    all.max_speed = std::max(all.max_speed, now.speed);
    if (now.has_origin_at_feet() && now.body.maxs.z != all.last.body.maxs.z && now.frame != first.frame) {
        const double flown = (all.last.velocity.z + now.velocity.z) / 2 * (now.time - all.last.time);
        tuck += now.origin.z - all.last.origin.z - flown;
    }
    all.top = std::max(all.top, now.origin.z - tuck);
    all.last = now;
    stays_ducked = stays_ducked && now.ducked;
    if (now.feet() >= level) above_level = all;
}

Jump::Result result_of(const Flight& flight, double gravity) {
    const bool ends_below = flight.landing ? flight.is_drop() : flight.all.last.feet() < flight.level;
    if (flight.is_floor_jump() && ends_below && flight.above_level && gravity > 0) return Jump::Result::miss;
    return flight.landing ? Jump::Result::landed : Jump::Result::cut;
}

std::optional<Vec3d> measure(const Flight& flight, double gravity, Jump& jump) {
    jump.frame = flight.first.frame;
    jump.time = flight.first.time;
    jump.prespeed = flight.take_off.speed;
    jump.ground_frames = flight.take_off.ground_frames;
    const bool is_miss = jump.result == Jump::Result::miss;
    const AirRows& air = is_miss ? *flight.above_level : flight.all;
    measure_air(flight, air, jump);

    if (flight.landing) {
        jump.rise = flight.landing->feet() - flight.level;
        jump.distance = jump.distance_raw = distance_to(flight, flight.landing->origin);
    }
    if (jump.result == Jump::Result::cut || gravity <= 0) return std::nullopt;
    const double height = is_miss ? air.last.feet() - flight.level : air.last.origin.z - flight.landing->origin.z;
    const Vec3d end = corrected_landing(air.last, height, gravity);
    jump.distance_corrected = distance_to(flight, end);
    jump.distance = is_miss ? jump.distance_corrected : std::min(jump.distance_raw, jump.distance_corrected);
    return end;
}

}  // namespace pmsim::jumps
