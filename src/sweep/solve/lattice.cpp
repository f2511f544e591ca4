#include "sweep/solve/lattice.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/text.hpp"

namespace pmsim {
namespace {

constexpr std::uint64_t usual_samples = 1024;
constexpr double usual_steps = 1e6;
constexpr int most_places = 324;

double to_places(double value, int places) {
    std::array<char, 700> text;  // The largest double has 309 digits, and the smallest 324 places.
    char* end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, places).ptr;
    return parse_number({text.data(), end}).value_or(value) + 0.0;
}

}  // namespace

Lattice::Lattice(const SolveRange& range)
    : range_(range),
      samples_(range.samples.value_or(usual_samples)),
      precision_(range.precision.value_or(finest_spacing())) {
    if (range.whole && width() < static_cast<double>(samples_)) samples_ = static_cast<std::uint64_t>(width()) + 1;
    const double finest = std::min(precision_, width() / static_cast<double>(samples_));
    for (; !range.whole && unit_ > finest; unit_ /= 10) ++places_;
}

double Lattice::at(double steps) const {
    const double exact = range_.low + width() * (steps / static_cast<double>(samples_ - 1));
    return std::clamp(to_places(exact, places_), range_.low, range_.high);
}

double Lattice::sample(std::uint64_t index) const {
    if (index == 0) return range_.low;
    return index + 1 == samples_ ? range_.high : at(static_cast<double>(index));
}

std::vector<double> Lattice::first_samples() const {
    constexpr std::uint64_t uneven_every = 8;
    std::vector<double> values;
    double offset = 0;
    for (std::uint64_t i = 0; i < samples_; ++i) {
        values.push_back(sample(i));
        if (i % uneven_every != 0) continue;
        offset = std::fmod(offset + std::numbers::phi, 1);
        values.push_back(at(static_cast<double>(i) + offset));
    }
    // People go on to use whole numbers, and a game's rounding treats some of them unlike their neighbours.
    for (std::uint64_t i = 0; width() <= usual_samples && i <= usual_samples; ++i)
        values.push_back(std::min(std::ceil(range_.low) + static_cast<double>(i), range_.high));
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

double Lattice::closer_spacing() const { return std::max(spacing() / 8, 1.5 * unit_); }

double Lattice::finest_spacing() const { return range_.whole ? 1 : width() / usual_steps; }

std::optional<double> Lattice::sample_between(double low, double high) const {
    const double middle = std::midpoint(low, high);
    for (int places = 0; places <= (range_.whole ? 0 : most_places); ++places) {
        const double value = to_places(middle, places);
        const bool is_near = places >= places_ || std::abs(value - middle) <= (high - low) / 6;
        if (is_near && value > low && value < high) return value;
    }
    return std::nullopt;
}

std::optional<double> Lattice::closer_to_edge(double low, double high) const {
    const double middle = to_places(std::midpoint(low, high), places_);
    if (high - low > precision_ && middle > low && middle < high) return middle;
    // So that a whole number is never left in doubt at the very edge.
    const double whole = std::floor(low) + 1;
    if (!range_.samples && high - low < 1 && whole > low && whole < high) return whole;
    return std::nullopt;
}

}  // namespace pmsim
