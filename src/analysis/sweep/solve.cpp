#include "pmsim/analysis/solve.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <exception>
#include <numeric>
#include <utility>

#include "pmsim/analysis/in_order.hpp"
#include "pmsim/core/text.hpp"

namespace pmsim {
namespace {

/// The condition changes between these two.
struct Edge {
    double inside = 0;
    double outside = 0;
};

/// Hands `take` each `compute(i)` in order. A failure waits its turn too, so the thread count does not choose which.
template <class Compute, class Take>
void map_in_order(std::uint64_t count, std::uint64_t jobs, Compute compute, Take take) {
    work_in_order(count, jobs, [&](std::uint64_t begin, std::uint64_t end) -> Delivery {
        std::vector<decltype(compute(begin))> results;
        try {
            for (std::uint64_t i = begin; i < end; ++i) results.push_back(compute(i));
        } catch (...) {
            return [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
        return [&take, begin, results = std::move(results)] {
            for (std::size_t i = 0; i < results.size(); ++i) take(begin + i, results[i]);
        };
    });
}

/// The values that may be tried: decimals with no more places than the precision calls for.
class Lattice {
public:
    explicit Lattice(const SolveRange& range)
        : range_(range), precision_(range.precision.value_or(range.whole ? 1 : width() / 1e6)) {
        if (range.whole && width() < static_cast<double>(range.samples))
            range_.samples = static_cast<std::uint64_t>(width()) + 1;
        const double finest = std::min(precision_, width() / static_cast<double>(range_.samples));
        for (double unit = 1; !range.whole && unit > finest; unit /= 10) ++places_;
    }

    [[nodiscard]] std::uint64_t samples() const { return range_.samples; }

    [[nodiscard]] double sample(std::uint64_t index) const {
        if (index == 0) return range_.low;
        if (index + 1 == range_.samples) return range_.high;
        return nearest(range_.low + width() * (static_cast<double>(index) / static_cast<double>(range_.samples - 1)));
    }

    /// Nothing once the edge is known closely enough.
    [[nodiscard]] std::optional<double> between(const Edge& edge) const {
        const auto [low, high] = std::minmax(edge.inside, edge.outside);
        const double middle = nearest(std::midpoint(low, high));
        if (high - low <= precision_ || middle <= low || middle >= high) return std::nullopt;
        return middle;
    }

private:
    [[nodiscard]] double width() const { return range_.high - range_.low; }

    [[nodiscard]] double nearest(double value) const {
        std::array<char, 700> text;  // The largest double has 309 digits, and the smallest 324 places.
        char* end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, places_).ptr;
        return std::clamp(parse_number({text.data(), end}).value_or(value), range_.low, range_.high);
    }

    SolveRange range_;
    double precision_;
    int places_ = 0;
};

}  // namespace

std::vector<Interval> solve(const SolveRange& range, const std::function<bool(double)>& holds, std::uint64_t jobs,
                            const SolveProgress& progress) {
    const Lattice lattice(range);
    std::vector<Edge> edges;
    bool held = false;
    const auto note_sample = [&](std::uint64_t index, bool holds_here) {
        if (holds_here != std::exchange(held, holds_here)) {
            const double here = lattice.sample(index);
            const double before = index == 0 ? here : lattice.sample(index - 1);
            edges.push_back(holds_here ? Edge{here, before} : Edge{before, here});
        }
        if (progress) progress(false, index + 1, lattice.samples());
    };
    map_in_order(lattice.samples(), jobs, [&](std::uint64_t i) { return holds(lattice.sample(i)); }, note_sample);
    if (held) edges.push_back({range.high, range.high});

    std::vector<Interval> intervals(edges.size() / 2);
    const auto bisect = [&](std::uint64_t index) {
        Edge edge = edges[index];
        while (const std::optional<double> middle = lattice.between(edge))
            (holds(*middle) ? edge.inside : edge.outside) = *middle;
        return edge.inside;
    };
    map_in_order(edges.size(), jobs, bisect, [&](std::uint64_t index, double value) {
        (index % 2 == 0 ? intervals[index / 2].from : intervals[index / 2].to) = value;
        if (progress) progress(true, index + 1, edges.size());
    });
    return intervals;
}

}  // namespace pmsim
