#include "input/planner/move_pairs.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace pmsim::planner {
namespace {

/// The length of (2047, 2046), rounded down.
constexpr double longest_off_diagonal = 2894;

int larger_part(const MovePair& pair) { return std::max(std::abs(pair.forward), std::abs(pair.left)); }

MovePair stepped(const MovePair& base, const MovePair& step, int times) {
    return {base.forward + times * step.forward, base.left + times * step.left};
}

/// As many steps as stay in range.
int most_steps(const MovePair& base, const MovePair& step) {
    const auto room = [](int from, int by) {
        if (by == 0) return 2 * largest_move;
        return (largest_move - (by > 0 ? from : -from)) / std::abs(by);
    };
    return std::min(room(base.forward, step.forward), room(base.left, step.left));
}

/// One side of a wedge around a direction. `gap` is the size of their cross product.
struct Flank {
    MovePair pair;
    double gap;
};

void close_in(Flank& far, const Flank& near) {
    int times = far.gap < near.gap * largest_move ? static_cast<int>(far.gap / near.gap) : largest_move;
    if (larger_part(stepped(far.pair, near.pair, times)) > largest_move) times = most_steps(far.pair, near.pair);
    far = {stepped(far.pair, near.pair, times), std::max(far.gap - times * near.gap, 0.0)};
}

/// Every pair between two neighbours is at least as large as their sum, so the wedge is narrowed by sums until the
/// next would be out of range.
EnclosingPairs neighbours_of(const math::SinCos& direction) {
    Flank below{{direction.cos < 0 ? -1 : 1, 0}, std::abs(direction.sin)};
    Flank above{{0, direction.sin < 0 ? -1 : 1}, std::abs(direction.cos)};
    if (below.pair.forward != above.pair.left) std::swap(below, above);
    while (larger_part(stepped(below.pair, above.pair, 1)) <= largest_move) {
        if (below.gap >= above.gap) {
            close_in(below, above);
        } else {
            close_in(above, below);
        }
    }
    return {below.pair, above.pair};
}

bool is_allowed(const MovePair& pair, const PairFilter& filter) {
    if (!filter.has_diagonals && std::abs(pair.forward) == std::abs(pair.left)) return false;
    if (2 * filter.shortest <= largest_move || filter.shortest > longest_off_diagonal) return true;
    const MovePair full = at_full_length(pair);
    return full.forward * full.forward + full.left * full.left >= filter.shortest * filter.shortest;
}

/// Walks from `pair`, away from its neighbour `behind`.
MovePair first_allowed(MovePair pair, MovePair behind, const PairFilter& filter) {
    while (!is_allowed(pair, filter)) {
        const MovePair base{-behind.forward, -behind.left};
        behind = std::exchange(pair, stepped(base, pair, most_steps(base, pair)));
    }
    return pair;
}

/// A very high top speed rules out a whole sector around each axis, which would be a long walk.
std::optional<EnclosingPairs> across_empty_sector(const math::SinCos& direction, double shortest) {
    if (shortest <= largest_move || shortest > longest_off_diagonal) return std::nullopt;
    const int edge = static_cast<int>(std::ceil(std::sqrt(shortest * shortest - largest_move * largest_move)));
    for (const MovePair axis : {MovePair{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        const double along = axis.forward * direction.cos + axis.left * direction.sin;
        const double across = axis.forward * direction.sin - axis.left * direction.cos;
        if (std::abs(across) * largest_move > along * edge + 1e-9) continue;
        const MovePair middle = at_full_length(axis);
        const MovePair sideways{-axis.left, axis.forward};
        return EnclosingPairs{stepped(middle, sideways, -edge), stepped(middle, sideways, edge)};
    }
    return std::nullopt;
}

}  // namespace

MovePair at_full_length(const MovePair& pair) {
    return stepped({}, pair, largest_move / std::max(larger_part(pair), 1));
}

EnclosingPairs enclosing_pairs(const math::SinCos& direction, const PairFilter& filter) {
    if (const auto edges = across_empty_sector(direction, filter.shortest)) return *edges;
    const auto [below, above] = neighbours_of(direction);
    return {first_allowed(below, above, filter), first_allowed(above, below, filter)};
}

}  // namespace pmsim::planner
