#include "math/functions.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>

namespace pmsim::math {
namespace {

/// A number and the part of it that a double cannot hold.
struct Extended {
    double high;
    double low;
};

constexpr Extended right_angle{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

// pi/2 in pieces. The first two have 33 bits, so their product with a count of quadrants below 2^20 is exact.
constexpr std::array<double, 3> right_angle_pieces{0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69};
constexpr double largest_reducible = 1.6e6;

constexpr std::array<Extended, 9> arctangent_of_eighths{{
    {0, 0},
    {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
    {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
    {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
    {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
}};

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

constexpr auto sine_terms = alternating_factorials<8>(3);
constexpr auto cosine_terms = alternating_factorials<7>(4);
constexpr std::array arctangent_terms{1.0 / 3, -1.0 / 5, 1.0 / 7, -1.0 / 9, 1.0 / 11, -1.0 / 13};

template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
    double sum = terms.back();
    for (std::size_t i = Count - 1; i-- > 0;) sum = sum * x + terms[i];
    return sum;
}

/// For an angle of at most pi/4.
SinCos small_sin_cos(Extended angle) {
    const double x = angle.high;
    const double square = x * x;
    const double half_square = square * 0.5;
    const double rough_cos = 1 - half_square;
    const double cos_rest =
        ((1 - rough_cos) - half_square) + (square * square * polynomial(cosine_terms, square) - x * angle.low);
    return {x + (angle.low * rough_cos - x * square * polynomial(sine_terms, square)), rough_cos + cos_rest};
}

/// For a slope from 0 to 1.
Extended small_arctangent(double slope) {
    const int eighths = (static_cast<int>(slope * 16) + 1) / 2;
    const double anchor = eighths * 0.125;
    const double rest = (slope - anchor) / (1 + slope * anchor);
    const double square = rest * rest;
    const Extended base = arctangent_of_eighths[eighths];
    return {base.high, rest + (base.low - rest * square * polynomial(arctangent_terms, square))};
}

Extended difference(Extended larger, Extended smaller) {
    const double high = larger.high - smaller.high;
    return {high, (((larger.high - high) - smaller.high) + larger.low) - smaller.low};
}

double log2(double x) {
    int exponent = 0;
    const double mantissa = 2 * std::frexp(x, &exponent);
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 35; n > 0; n -= 2) sum = sum * (ratio * ratio) + 1.0 / n;
    return (exponent - 1) + 2 * ratio * sum * std::numbers::log2e;
}

double exp2(double x) {
    if (!(std::abs(x) < 2000)) return x < 0 ? 0 : x * std::numeric_limits<double>::infinity();
    const double whole = std::floor(x + 0.5);
    const double rest = (x - whole) * std::numbers::ln2;
    double sum = 1;
    for (int n = 16; n > 0; --n) sum = 1 + sum * rest / n;
    return std::ldexp(sum, static_cast<int>(whole));
}

}  // namespace

SinCos sin_cos(double angle) {
    if (!(std::abs(angle) < largest_reducible)) [[unlikely]] {
        if (!std::isfinite(angle)) return {angle * 0, angle * 0};
        angle = std::fmod(angle, 2 * std::numbers::pi);
    }
    // Adding and removing 1.5 * 2^52 rounds to a whole number.
    constexpr double rounder = 0x1.8p52;
    const double quadrants = (angle * (2 / std::numbers::pi) + rounder) - rounder;
    const Extended rough = difference({angle - quadrants * right_angle_pieces[0], 0},
                                      {quadrants * right_angle_pieces[1], quadrants * right_angle_pieces[2]});
    const double high = rough.high + rough.low;
    const SinCos small = small_sin_cos({high, (rough.high - high) + rough.low});
    switch (static_cast<std::int64_t>(quadrants) & 3) {
        case 0: return small;
        case 1: return {small.cos, -small.sin};
        case 2: return {-small.sin, -small.cos};
        default: return {-small.cos, small.sin};
    }
}

double sin(double angle) { return sin_cos(angle).sin; }

double cos(double angle) { return sin_cos(angle).cos; }

double atan2(double y, double x) {
    if (std::isunordered(x, y)) return x + y;
    const double across = std::abs(x);
    const double up = std::abs(y);
    Extended angle = up == 0 ? Extended{0, 0} : arctangent_of_eighths.back();
    if (up < across) angle = small_arctangent(up / across);
    if (up > across) angle = difference(right_angle, small_arctangent(across / up));
    if (std::signbit(x)) angle = difference({2 * right_angle.high, 2 * right_angle.low}, angle);
    return std::copysign(angle.high + angle.low, y);
}

double acos(double cosine) { return atan2(std::sqrt((1 - cosine) * (1 + cosine)), cosine); }

double pow(double base, double exponent) {
    if (exponent == 0) return 1;
    if (base < 0) return std::numeric_limits<double>::quiet_NaN();
    if (base == 0) return exponent > 0 ? 0 : std::numeric_limits<double>::infinity();
    return exp2(exponent * log2(base));
}

}  // namespace pmsim::math
