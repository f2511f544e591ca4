#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "pmsim/sim/scenario.hpp"

namespace pmsim {

/// An expectation that was not met.
struct Failure {
    std::string message;  ///< What was expected, and the value found.
    std::uint64_t frame = 0;
};

/// Follows one expectation through a run.
class ExpectationCheck {
public:
    explicit ExpectationCheck(const Expectation& expectation);

    void observe(const Frame& row);

    /// Nothing when it was met.
    [[nodiscard]] std::optional<Failure> failure(const Frame& last_row);
    /// See `Evaluator::last_row_warning`.
    [[nodiscard]] std::optional<std::string> warning(const Frame& last_row) const;

private:
    [[nodiscard]] bool is_about_every_row() const;
    [[nodiscard]] Failure failure_at(std::uint64_t frame, const Cell& found) const;

    Expectation expectation_;
    Evaluator evaluator_;
    std::optional<Failure> breach_;  ///< The first row that broke an `always` or a `never`.
    bool has_had_value_ = false;     ///< In some row, for those two.
};

}  // namespace pmsim
