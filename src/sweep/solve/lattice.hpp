#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sweep/solve/solve.hpp"

namespace pmsim {

/// The values that `solve` may try: decimals with no more places than are called for.
class Lattice {
public:
    explicit Lattice(const SolveRange& range);

    /// The evenly spaced ones.
    [[nodiscard]] std::uint64_t samples() const { return samples_; }
    [[nodiscard]] double sample(std::uint64_t index) const;
    [[nodiscard]] double spacing() const { return width() / static_cast<double>(samples_ - 1); }

    /// The even samples, some uneven ones that no period can hide from, and the whole numbers if they are few. In
    /// order.
    [[nodiscard]] std::vector<double> first_samples() const;

    /// For a second look, with no more decimal places than the first.
    [[nodiscard]] double closer_spacing() const;
    /// No samples are added between two that are this close.
    [[nodiscard]] double finest_spacing() const;
    [[nodiscard]] bool is_whole() const { return range_.whole; }
    /// A short decimal near the middle, if there is any number between the two.
    [[nodiscard]] std::optional<double> sample_between(double low, double high) const;

    /// The next value to try for an edge between the two. Nothing once it is known closely enough.
    [[nodiscard]] std::optional<double> closer_to_edge(double low, double high) const;

private:
    [[nodiscard]] double width() const { return range_.high - range_.low; }
    /// `steps` counts spacings from the low end.
    [[nodiscard]] double at(double steps) const;

    SolveRange range_;
    std::uint64_t samples_;
    double precision_;
    int places_ = 0;
    double unit_ = 1;  ///< Of the last place.
};

}  // namespace pmsim
