#include "analysis/motion/inference.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>

#include "math/arithmetic.hpp"

namespace pmsim::motion {
namespace {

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

}  // namespace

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
    // What the rounding of the heights alone can make of it.
    const double step = (after->time - before->time) / 2;
    const double noise = 2 * FLT_EPSILON * std::abs(widen(row->origin.z)) / (step * step);
    const double least = -gravity / 4;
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
    return narrow(Vec3d{in->x, in->y, rows.row->on_ground ? 0 : in->z - gravity * seconds / 2});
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
    // The weakest jump in any of the games is faster, and walking is never.
    constexpr float least_jump_speed = 140;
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
