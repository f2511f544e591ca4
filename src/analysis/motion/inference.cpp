#include "analysis/motion/inference.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>

#include "math/arithmetic.hpp"

namespace pmsim::motion {
namespace {

/// The weakest jump in any of the games is faster, and walking is never.
constexpr float least_jump_speed = 140;

/// The mean velocity between two rows. There is none across no time, or to a teleport.
std::optional<Vec3d> pace(const Frame* from, const Frame* to) {
    if (from == nullptr || to == nullptr || to->time <= from->time || to->events.has(Event::teleport))
        return std::nullopt;
    return (widen(to->origin) - widen(from->origin)) / (to->time - from->time);
}

/// The upward acceleration at `row`.
std::optional<double> lift_at(const Frame* before, const Frame* row, const Frame* after) {
    const std::optional<Vec3d> in = pace(before, row);
    const std::optional<Vec3d> out = pace(row, after);
    if (!in || !out) return std::nullopt;
    return (out->z - in->z) / ((after->time - before->time) / 2);
}

/// For a row at an end of the file, or beside a teleport or a frame of no length.
bool is_on_ground_at_end(const Neighbours& rows, double gravity) {
    const auto& [before, row, after, later] = rows;
    const bool was_on_ground = before != nullptr && before->on_ground;
    if (const std::optional<Vec3d> in = pace(before, row)) {
        if (was_on_ground) return in->z <= 0;
        // A step that ends on a floor is shorter or longer than a free one.
        const double fall = gravity * (row->time - before->time);
        return in->z < 0 && std::abs(in->z - (before->velocity.z - fall / 2)) > fall;
    }
    const std::optional<Vec3d> out = pace(row, after);
    if (!out || (before != nullptr && !row->events.has(Event::teleport))) return was_on_ground;
    return out->z >= 0 || lift_at(row, after, later) > -gravity / 4;
}

/// What the rounding of the heights to 32 bits can make of the acceleration at a row that has both neighbours.
double lift_noise(const Neighbours& rows) {
    const double step = (rows.after->time - rows.before->time) / 2;
    return 2 * FLT_EPSILON * std::abs(widen(rows.row->origin.z)) / (step * step);
}

/// Whether a step is off the course of the next by more than any speed accounts for.
bool is_shift(const Frame* from, const Frame* to, const Frame* after) {
    constexpr double least_shift = 4;
    const std::optional<Vec3d> in = pace(from, to);
    const std::optional<Vec3d> out = pace(to, after);
    return in && out && std::abs(in->z - out->z) * (to->time - from->time) > least_shift &&
           std::abs(in->z) > 2 * std::abs(out->z);
}

/// Whether the step from `from` goes on with a free fall that had this upward speed at `time`.
bool resumes_arc(double speed, double time, const Frame& from, const Frame& to, double gravity) {
    return std::abs(pace(&from, &to)->z - (speed - gravity * ((from.time + to.time) / 2 - time))) < 20;
}

/// Up a stair, or by a ducktap.
bool is_lifted(const Neighbours& rows) {
    return is_shift(rows.before, rows.row, rows.after) && rows.before->on_ground &&
           rows.row->origin.z > rows.before->origin.z;
}

/// Where the origin is at the feet, ducking in the air moves it.
bool is_tucked(const Neighbours& rows, double gravity) {
    const auto& [before, row, after, later] = rows;
    return is_shift(before, row, after) && !before->on_ground &&
           resumes_arc(before->velocity.z, before->time, *row, *after, gravity);
}

bool is_about_to_tuck(const Neighbours& rows, double gravity) {
    const auto& [before, row, after, later] = rows;
    const double speed = pace(before, row)->z;
    return is_shift(row, after, later) && (!before->on_ground || speed > least_jump_speed) &&
           resumes_arc(speed, (before->time + row->time) / 2, *after, *later, gravity);
}

}  // namespace

std::optional<double> gravity_after_leap(const Neighbours& rows) {
    const auto& [before, row, after, later] = rows;
    const std::optional<double> first = lift_at(before, row, after);
    const std::optional<double> second = lift_at(row, after, later);
    if (!first || !second || !before->on_ground || pace(before, row)->z < least_jump_speed) return std::nullopt;
    const double noise = lift_noise(rows);
    const bool is_steady = *second < -4 * noise && std::abs(*first - *second) < 2 * noise - *second / 10;
    // A ramp that throws the player upward takes some of the level speed.
    const bool keeps_speed = length(level(*pace(before, row))) >= 0.98 * length(level(widen(before->velocity)));
    return is_steady && keeps_speed ? std::optional(-*second) : std::nullopt;
}

bool jitters(const Neighbours& rows, double gravity) {
    const auto& [before, row, after, later] = rows;
    const std::optional<double> first = lift_at(before, row, after);
    const std::optional<double> second = lift_at(row, after, later);
    if (!first || !second) return false;
    const auto [slowest, fastest] = std::minmax({pace(before, row)->z, pace(row, after)->z, pace(after, later)->z});
    const bool moves_one_way = (slowest > 0 && fastest < 2 * slowest) || (fastest < 0 && slowest > 2 * fastest);
    return moves_one_way && std::abs(*first - *second) > gravity / 2 + 2 * lift_noise(rows);
}

bool shows_origin_at_feet(const Frame& before, const Frame& row) {
    const bool changes_box = (before.duck_state == DuckState::ducked) != (row.duck_state == DuckState::ducked);
    if (!changes_box || before.on_ground || row.on_ground || before.on_ladder || row.events.has(Event::teleport) ||
        row.base_velocity.z != 0)
        return false;
    const double flown = widen(before.velocity.z + row.velocity.z) / 2 * (row.time - before.time);
    return std::abs(row.velocity.z - before.velocity.z) < 100 && std::abs(row.origin.z - before.origin.z - flown) > 6;
}

bool is_teleport(const Frame* earlier, const Frame& before, const Frame& row, const Frame* after) {
    constexpr double shortest = 64;
    constexpr double running_speed = 250;
    const double way = length(widen(row.origin) - widen(before.origin));
    const double usual = std::max(
        {length(pace(earlier, &before).value_or(Vec3d{})), length(pace(&row, after).value_or(Vec3d{})), running_speed});
    return way > shortest && way > 4 * usual * (row.time - before.time);
}

bool is_on_ground(const Neighbours& rows, double gravity) {
    const auto& [before, row, after, later] = rows;
    const bool was_on_ground = before != nullptr && before->on_ground;
    const std::optional<double> lift = lift_at(before, row, after);
    if (!lift) return is_on_ground_at_end(rows, gravity);
    const double noise = lift_noise(rows);
    const double least = -gravity / 4;
    if (is_tucked(rows, gravity) || is_about_to_tuck(rows, gravity)) return false;
    if (is_lifted(rows)) {
        // The next step may be a stair too.
        const double next_lift = lift_at(row, after, later).value_or(0);
        return after->origin.z == row->origin.z || next_lift > least - noise || next_lift < 4 * (-gravity - noise);
    }
    if (was_on_ground) {
        constexpr double least_leap = 100;
        const bool leaps = pace(before, row)->z - before->velocity.z > least_leap && *lift < least + noise;
        return !leaps && *lift > least - noise;
    }
    // The floor cuts the last step of a fall short, which shows a row too soon.
    const bool lands_next = after->origin.z < row->origin.z && lift_at(row, after, later) > -least + noise;
    return *lift > std::max(least, noise - gravity) && !lands_next;
}

Vec3 velocity_of_step(const Neighbours& rows, double gravity) {
    const std::optional<Vec3d> in = pace(rows.before, rows.row);
    if (!in) return velocity_at_row(rows);
    const double seconds = rows.row->time - rows.before->time;
    const double rise = is_lifted(rows) || is_tucked(rows, gravity)
                            ? pace(rows.row, rows.after)->z + gravity * (rows.after->time - rows.row->time) / 2
                            : in->z - gravity * seconds / 2;
    return narrow(Vec3d{in->x, in->y, rows.row->on_ground ? 0 : rise});
}

Vec3 velocity_at_row(const Neighbours& rows) {
    const auto& [before, row, after, later] = rows;
    const std::optional<Vec3d> in = pace(before, row);
    const std::optional<Vec3d> out = pace(row, after);
    if (!in || !out) return in || out ? narrow(in ? *in : *out) : (before != nullptr ? before->velocity : Vec3{});
    // That of the parabola through the three.
    return narrow(*in + (*out - *in) * ((row->time - before->time) / (after->time - before->time)));
}

Events take_off_in(const Frame& before, const Frame& row, bool knows_buttons) {
    constexpr float least_tap_rise = 17;
    if (row.on_ground || row.on_ladder || row.water_level >= 2 || row.events.has(Event::teleport)) return {};
    const bool rises = row.velocity.z > least_jump_speed;
    const bool presses_jump = knows_buttons && row.buttons.has(Button::jump);
    if (before.on_ground) {
        if (rises && (presses_jump || !knows_buttons)) return {Event::jump};
        return !rises && row.origin.z - before.origin.z > least_tap_rise ? Events{Event::ducktap} : Events{};
    }
    const bool stands_up = before.duck_state == DuckState::ducked && row.duck_state != DuckState::ducked;
    const bool turns_up = before.velocity.z < 0 && rises && !before.on_ladder && before.water_level < 2;
    return turns_up && stands_up && (presses_jump || !knows_buttons) ? Events{Event::jump, Event::jumpbug} : Events{};
}

}  // namespace pmsim::motion
