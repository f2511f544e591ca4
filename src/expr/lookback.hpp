#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "pmsim/expr/expression.hpp"

namespace pmsim {

/// Follows the functions over the run for expressions that will be asked about only later. A call that many of them
/// share, such as `count(jump)`, is followed once, and so are counts that differ only in a limit, such as
/// `count(x > 1)` and `count(x > 2)`. They must have one scope. A copy goes on as the original would.
class Lookback {
public:
    Lookback() = default;
    explicit Lookback(std::span<const Expression> expressions);

    /// Call it for each row.
    void observe(const Frame& row) {
        if (!followers_.empty()) tally(row);
    }

    [[nodiscard]] bool empty() const { return followers_.empty(); }

    /// Whether it follows every call that `other` does.
    [[nodiscard]] bool covers(const Lookback& other) const;

    /// One that follows the calls of both, and has seen no row.
    [[nodiscard]] Lookback joined_with(const Lookback& other) const;

    /// As if it had observed the rows so far. Each call in `expression` must be one that is followed.
    [[nodiscard]] Evaluator caught_up(const Expression& expression) const;

    void transfer(Transfer& state);

private:
    struct Calls;

    void start_afresh();
    void tally(const Frame& row);

    std::shared_ptr<const Calls> calls_;
    std::vector<Evaluator> followers_;
    std::vector<std::vector<std::uint64_t>> rankings_;  ///< One for each subject that is counted against limits.
    std::uint64_t frames_ = 0;
};

}  // namespace pmsim
