#pragma once

#include <array>
#include <cstddef>
#include <numbers>

// The parts of `functions.hpp` that have no branch. `Real` is a double or a `Pack` of them.
namespace pmsim::math {

/// A number and the part of it that a double cannot hold.
template <class Real>
struct Extended {
    Real high;
    Real low;
};

template <class Real>
constexpr Extended<Real> difference(const Extended<Real>& larger, const Extended<Real>& smaller) {
    const Real high = larger.high - smaller.high;
    return {high, (((larger.high - high) - smaller.high) + larger.low) - smaller.low};
}

template <class Real, std::size_t Count>
constexpr Real polynomial(const std::array<double, Count>& terms, const Real& x) {
    Real sum = terms.back();
#pragma GCC unroll 8
    for (std::size_t i = 2; i <= Count; ++i) sum = sum * x + terms[Count - i];
    return sum;
}

/// `Count` terms of a Taylor series in x^2, from that of x^first: 1/first!, -1/(first + 2)!, ...
template <std::size_t Count>
constexpr std::array<double, Count> alternating_factorials(int first) {
    std::array<double, Count> terms{};
    double factorial = 1;
    for (int n = 2; n <= first; ++n) factorial *= n;
    for (double& term : terms) {
        term = 1 / factorial;
        factorial *= -(first + 1) * (first + 2);
        first += 2;
    }
    return terms;
}

/// `reduced` is valid only below this many radians.
inline constexpr double largest_reducible = 1.6e6;

/// To the nearest, for a number below 2^51.
template <class Real>
constexpr Real whole_number_near(const Real& number) {
    constexpr double rounder = 0x1.8p52;
    return (number + rounder) - rounder;
}

/// An angle as a whole number of right angles, and the sine and cosine of the rest.
template <class Real>
struct ReducedAngle {
    Real quadrants;
    Real sin;
    Real cos;
};

/// The first two have 33 bits, so their product with a count below 2^20 is exact.
inline constexpr std::array right_angle_pieces{0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69};
inline constexpr auto sine_terms = alternating_factorials<8>(3);
inline constexpr auto cosine_terms = alternating_factorials<7>(4);

template <class Real>
constexpr ReducedAngle<Real> reduced(const Real& angle) {
    const auto& pieces = right_angle_pieces;
    const Real quadrants = whole_number_near(angle * (2 / std::numbers::pi));
    const auto rough =
        difference<Real>({angle - quadrants * pieces[0], 0.0}, {quadrants * pieces[1], quadrants * pieces[2]});
    const Real x = rough.high + rough.low;
    const Real low = (rough.high - x) + rough.low;
    const Real square = x * x;
    const Real half_square = square * 0.5;
    const Real rough_cos = 1 - half_square;
    const Real cos_rest =
        ((1 - rough_cos) - half_square) + (square * square * polynomial(cosine_terms, square) - x * low);
    return {quadrants, x + (low * rough_cos - x * square * polynomial(sine_terms, square)), rough_cos + cos_rest};
}

}  // namespace pmsim::math
