#include "math/functions.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "math/series.hpp"

namespace pmsim::math {
namespace {

using Angle = Extended<double>;

constexpr Angle right_angle{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

constexpr std::array<Angle, 9> arctangent_of_eighths{{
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

constexpr std::array arctangent_terms{1.0 / 3, -1.0 / 5, 1.0 / 7, -1.0 / 9, 1.0 / 11, -1.0 / 13};

/// For a slope from 0 to 1.
Angle small_arctangent(double slope) {
    // The nearest eighth, and the higher of two. Going through an integer would take longer.
    constexpr double rounder_to_eighths = 0x1.8p49;
    double anchor = (slope + rounder_to_eighths) - rounder_to_eighths;
    if (slope - anchor == 1.0 / 16) [[unlikely]]
        anchor += 1.0 / 8;
    const double rest = (slope - anchor) / (1 + slope * anchor);
    const double square = rest * rest;
    const Angle base = arctangent_of_eighths[static_cast<int>(anchor * 8)];
    return {base.high, rest + (base.low - rest * square * polynomial(arctangent_terms, square))};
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
    const auto [quadrants, sin, cos] = reduced(angle);
    switch (static_cast<std::int64_t>(quadrants) & 3) {
        case 0: return {sin, cos};
        case 1: return {cos, -sin};
        case 2: return {-sin, -cos};
        default: return {-cos, sin};
    }
}

double sin(double angle) { return sin_cos(angle).sin; }

double cos(double angle) { return sin_cos(angle).cos; }

double atan2(double y, double x) {
    if (std::isunordered(x, y)) return x + y;
    const double across = std::abs(x);
    const double up = std::abs(y);
    Angle angle = up == 0 ? Angle{0, 0} : arctangent_of_eighths.back();
    if (up < across) angle = small_arctangent(up / across);
    if (up > across) angle = difference(right_angle, small_arctangent(across / up));
    if (std::signbit(x)) angle = difference<double>({2 * right_angle.high, 2 * right_angle.low}, angle);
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
