#pragma once

#include "math/functions.hpp"

// A command's forward and side moves are whole numbers of at most 2047, which can express some ten million directions.
// hlstrafe sorts them all into tables. Here the neighbours of a direction come from its continued fraction instead.
namespace pmsim::planner {

inline constexpr int largest_move = 2047;

struct MovePair {
    int forward = 0;
    int left = 0;

    bool operator==(const MovePair&) const = default;
};

/// From the view, above -pi and at most pi.
inline double angle_of(const MovePair& pair) { return math::atan2(pair.left, pair.forward); }

/// Multiplied by the largest whole factor that keeps it in range.
MovePair at_full_length(const MovePair& pair);

/// Which pairs may be used.
struct PairFilter {
    double shortest = 0;  ///< At full length. If no pair is that long, all are allowed.
    bool has_diagonals = true;
};

struct EnclosingPairs {
    MovePair below;
    MovePair above;
};

/// The nearest pairs clockwise and anticlockwise from a direction.
EnclosingPairs enclosing_pairs(const math::SinCos& direction, const PairFilter& filter);

}  // namespace pmsim::planner
