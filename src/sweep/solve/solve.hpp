#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace pmsim {

/// Where to search, and how finely.
struct SolveRange {
    double low = 0;
    double high = 1;
    /// At least 2, evenly spaced, with both ends among them. Without it, samples are added until the answer settles.
    std::optional<std::uint64_t> samples;
    std::optional<double> precision;  ///< Above 0; by default a millionth of the range.
    bool whole = false;               ///< Only whole numbers are tried. The ends must be whole.
};

struct Interval {
    double from = 0;
    double to = 0;

    bool operator==(const Interval&) const = default;
};

struct Solution {
    std::vector<Interval> intervals;  ///< The condition was seen to hold at both ends of each.
    std::vector<Interval> unsettled;  ///< Where it changes too often for the samples to keep up.
};

/// Told how many samples of a round have been tried, of how many; and then the same of the edges.
using SolveProgress = std::function<void(bool is_bisecting, std::uint64_t done, std::uint64_t total)>;

/// Says whether a condition holds at each of some values. If it fails at any, it throws the exception of the first.
struct Question {
    std::function<std::vector<bool>(std::span<const double>)> holds_at;
    std::uint64_t best_together = 1;  ///< How many values it likes to be asked about at once.
};

Question one_by_one(std::function<bool(double)> holds);

/// Every interval in which the condition holds, as far as the samples show, in order and the same for any `jobs`. It is
/// asked on many threads, about short decimals. Where it throws, the exception of the lowest such sample is thrown on.
Solution solve(const SolveRange& range, const Question& question, std::uint64_t jobs = 0,
               const SolveProgress& progress = {});

}  // namespace pmsim
