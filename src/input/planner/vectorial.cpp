// Vectorial strafing: the view goes where it is wanted, and the sizes of the two moves give the direction.
#include <utility>

#include "input/planner/move_pairs.hpp"
#include "input/planner/situation.hpp"

namespace pmsim::planner {
namespace {

/// The cells that the view may take, upward from `low` and through 0 if need be.
struct Window {
    int low = 0;
    int high = 0;
    bool is_exact = true;  ///< Without a tolerance. `high` can still be the next cell up.

    [[nodiscard]] int width() const { return wrap_cell(high - low) + 1; }
    [[nodiscard]] int distance_to(int cell) const {
        return wrap_cell(cell - low) < width() ? 0 : std::min(wrap_cell(low - cell), wrap_cell(cell - high));
    }
    [[nodiscard]] int brought_in(int cell) const {
        if (distance_to(cell) == 0) return cell;
        return (low <= high && cell < low) || wrap_cell(low - cell) <= wrap_cell(cell - high) ? low : high;
    }
};

struct Choice {
    MovePair pair;
    int cell = 0;
};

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

/// Whether a pair is surely more than `error` from a direction. It spares nearly every arctangent of a search.
bool is_farther_than(double error, const MovePair& pair, const math::SinCos& direction) {
    const double gap = pair.forward * direction.sin - pair.left * direction.cos;
    const double allowed = error + 1e-12;
    return gap * gap > allowed * allowed * (pair.forward * pair.forward + pair.left * pair.left);
}

/// The view can make up any whole number of cells, so the best pair is the one with the wish's fraction of a cell.
Choice choose_within_window(const Situation& now, double wish, const Window& window) {
    const int wish_cell = cell_of(wish);
    // A wish that has rounded to a whole turn is in cell 0, and so has the greatest fraction possible.
    const double fraction = std::min(wish - wish_cell * grid_step, grid_step);
    const math::SinCos within_cell = math::sin_cos(fraction);
    // Pairs repeat every quarter turn.
    const int views = std::min(window.width(), grid_cells / 4);
    const int first_view = window.low + (window.width() - views) / 2;

    Choice best;
    std::pair<int, double> best_miss{grid_cells, 0};
    for (int view = first_view; view < first_view + views; ++view) {
        const math::SinCos direction =
            angle_sum(GridCompass::shared().sin_cos(wrap_cell(wish_cell - view)), within_cell);
        const auto [below, above] = enclosing_pairs(direction, {.shortest = now.top_speed, .has_diagonals = false});
        for (const MovePair& pair : {below, above}) {
            if (best_miss.first == 0 && is_farther_than(best_miss.second, pair, direction)) continue;
            const double angle = wrapped_positive(angle_of(pair));
            const int cell = wrap_cell(wish_cell - cell_of(angle));
            const std::pair miss{window.distance_to(cell), std::abs(angle - cell_of(angle) * grid_step - fraction)};
            if (miss >= best_miss) continue;
            best = {pair, window.brought_in(cell)};
            best_miss = miss;
        }
    }
    return best;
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
        window.is_exact ? choose_for_exact_view(now, wish, window) : choose_within_window(now, wish, window);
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
