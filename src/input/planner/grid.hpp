#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "math/arithmetic.hpp"
#include "math/functions.hpp"

// A GoldSrc command carries its angles in 16 bits, so the view lies on a grid of 65536 cells.
namespace pmsim::planner {

inline constexpr double pi = std::numbers::pi;
inline constexpr int grid_cells = 65536;
inline constexpr double grid_step = pi / 32768;
inline constexpr double cells_per_radian = 32768 / pi;
inline constexpr double cells_per_degree = 65536.0 / 360;

constexpr double radians(double angle) { return angle * (pi / 180); }
constexpr double degrees(double angle) { return angle * (180 / pi); }

constexpr int wrap_cell(std::int64_t cells) { return static_cast<int>(cells & (grid_cells - 1)); }

/// Cuts toward zero. An angle that is not a number, as some aims give under odd cvars, is cell 0 in the game too.
inline int cut_to_cell(double cells) {
    return std::abs(cells) < 1e18 ? wrap_cell(static_cast<std::int64_t>(cells)) : 0;
}
inline int cell_of(double angle) { return cut_to_cell(angle * cells_per_radian); }
inline int cell_of_degrees(double angle) { return cut_to_cell(angle * cells_per_degree); }

/// Exact, since a cell is 45/8192 of a degree.
constexpr float degrees_of(int cell) { return static_cast<float>(cell) * (360.0F / grid_cells); }

/// The nearest yaw on the grid, from 0 up to 360.
inline float snapped_yaw(float yaw) { return degrees_of(cut_to_cell(std::floor(widen(yaw) * grid_cells / 360 + 0.5))); }

/// From -`half_turn` up to `half_turn`, keeping the sign of a zero.
inline double wrapped(double angle, double half_turn = pi) {
    const double turn = 2 * half_turn;
    // Below two turns the subtraction is exact, so it equals `fmod`, which is slow.
    if (const double size = std::abs(angle); size >= turn)
        angle = size < 2 * turn ? std::copysign(size - turn, angle) : std::fmod(angle, turn);
    if (angle >= half_turn) return angle - turn;
    return angle < -half_turn ? angle + turn : angle;
}

inline float wrapped_degrees(double angle) { return narrow(wrapped(angle, 180)); }

/// From 0 to a whole turn, which rounding can reach.
inline double wrapped_positive(double angle) {
    angle = wrapped(angle);
    return angle < 0 ? angle + 2 * pi : angle;
}

constexpr math::SinCos angle_sum(const math::SinCos& a, const math::SinCos& b) {
    return {a.sin * b.cos + a.cos * b.sin, a.cos * b.cos - a.sin * b.sin};
}

/// A fast `math::sin_cos` for yaws on the grid, from the two base-256 digits of the cell. As 32-bit floats the two
/// agree in every cell.
class GridCompass {
public:
    static const GridCompass& shared() {
        static const GridCompass compass;
        return compass;
    }

    [[nodiscard]] math::SinCos sin_cos(int cell) const {
        const auto index = static_cast<unsigned>(cell);
        return angle_sum(coarse_[index / digits], fine_[index % digits]);
    }

private:
    static constexpr int digits = 256;

    [[gnu::noinline]] GridCompass();

    std::array<math::SinCos, digits> coarse_;
    std::array<math::SinCos, digits> fine_;
};

}  // namespace pmsim::planner
