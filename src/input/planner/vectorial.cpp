// Vectorial strafing: the view goes where it is wanted, and the sizes of the two moves give the direction.
#include "input/planner/situation.hpp"
#include "input/planner/view_search.hpp"

namespace pmsim::planner {
namespace {

Window whole_circle(int centre) {
    return {wrap_cell(centre + grid_cells / 2), wrap_cell(centre + grid_cells / 2 - 1), false};
}

Window window_between(double low_cells, double high_cells, float tolerance) {
    if (tolerance >= 180) return whole_circle(cut_to_cell((low_cells + high_cells) / 2));
    return {cut_to_cell(low_cells), cut_to_cell(std::ceil(high_cells)), tolerance == 0};
}

double followed_direction(const Situation& now, const Ghost& ghost, const Motion& motion) {
    if (now.orders.tactics.view.kind != ViewRule::Kind::velocity_avg) return ghost.habits.lock.value_or(motion.heading);
    const Vec3 sum = motion.velocity + now.memory.last_velocity;
    return is_at_rest(sum) ? motion.heading : heading_of(sum);
}

Window view_window(const Situation& now, const Ghost& ghost, const Motion& motion) {
    const ViewRule& rule = now.orders.tactics.view;
    const double tolerance = rule.tolerance;
    if (now.orders.yaw_override || rule.kind == ViewRule::Kind::look_at) {
        const int cell = cell_of_degrees(now.orders.yaw_override.value_or(now.memory.look_yaw));
        return {cell, cell};
    }
    if (rule.kind == ViewRule::Kind::range) {
        if (std::abs(widen(rule.end_yaw) - widen(rule.yaw)) >= 360) return whole_circle(0);
        return {cell_of_degrees(rule.yaw), cell_of_degrees(rule.end_yaw), rule.yaw == rule.end_yaw};
    }
    if (rule.kind == ViewRule::Kind::yaw) {
        return window_between((widen(rule.yaw) - tolerance) * cells_per_degree,
                              (widen(rule.yaw) + tolerance) * cells_per_degree, rule.tolerance);
    }
    const double centre = followed_direction(now, ghost, motion);
    const double offset = now.orders.view_offset;
    return window_between((centre + radians(offset - tolerance)) * cells_per_radian,
                          (centre + radians(offset + tolerance)) * cells_per_radian, rule.tolerance);
}

/// Nearness is not measured round the circle.
MovePair nearest_pair(const Situation& now, double angle) {
    const auto [below, above] = enclosing_pairs(math::sin_cos(angle), {.shortest = now.top_speed});
    const double low = angle_of(below);
    const double high = angle_of(above);
    if (low < high) return angle - low < high - angle ? below : above;
    if (angle > 0) return below;
    return now.orders.version >= 3 ? above : MovePair{};
}

Choice choose_for_exact_view(const Situation& now, double wish, const Window& window) {
    const MovePair pair = nearest_pair(now, wrapped(wish - window.low * grid_step));
    if (now.orders.version >= 4) return {pair, window.low};
    return {pair, window.brought_in(wrap_cell(cell_of(wish) - cell_of(wrapped_positive(angle_of(pair)))))};
}

Choice choose_pair(const Situation& now, const Ghost& ghost, const Motion& motion, const Turn& turn) {
    const Strafe& wanted = *now.orders.tactics.strafe;
    if (wanted.type == Strafe::Type::const_yaw_speed) {
        const float yaw = now.orders.last_view.yaw + turn.toward_side(wanted.yaw_speed) * now.seconds;
        return {{motion.on_ground ? 1 : 0, turn.toward_side(1)}, cell_of(radians(yaw))};
    }
    const double wish = std::isnan(turn.angle) ? 0 : wrapped_positive(motion.heading + turn.toward_side(turn.angle));
    const Window window = view_window(now, ghost, motion);
    Choice choice =
        window.is_exact ? choose_for_exact_view(now, wish, window) : choose_within_window(wish, window, now.top_speed);
    if (wanted.type == Strafe::Type::max_accel_offset)
        choice.cell += cell_of(radians(turn.toward_side(now.memory.yaw_offset)));
    return choice;
}

}  // namespace

[[gnu::noinline]] Stroke vectorial_stroke(const Situation& now, const Ghost& ghost, const Motion& motion,
                                          const Turn& turn) {
    const Choice choice = choose_pair(now, ghost, motion, turn);
    const auto [forward, left] = at_full_length(choice.pair);
    Buttons keys;
    keys.set(Button::forward, forward > 0);
    keys.set(Button::back, forward < 0);
    keys.set(Button::moveleft, left > 0);
    keys.set(Button::moveright, left < 0 || !keys.any());
    const KeySpeeds speeds{static_cast<float>(std::max(forward, 0)), static_cast<float>(std::max(-forward, 0)),
                           static_cast<float>(std::abs(left))};
    const math::SinCos way = math::sin_cos(choice.cell * grid_step + wrapped_positive(angle_of(choice.pair)));
    return {wrap_cell(choice.cell), keys, speeds, accelerated(motion, way.cos, way.sin)};
}

}  // namespace pmsim::planner
