#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "pmsim/analysis/expectations.hpp"
#include "pmsim/analysis/state_hash.hpp"
#include "pmsim/core/cell.hpp"
#include "pmsim/sim/scenario.hpp"

namespace pmsim {

/// A whole run in one row.
struct Summary {
    /// Those of `summary_field_names`, then the measures, then `passed` if the scenario expects anything.
    Record fields;
    std::vector<Failure> failures;
};

/// The fields that every summary has, in any engine.
const std::vector<std::string>& summary_field_names();

/// Boils a run down as its rows stream by.
class Summariser {
public:
    explicit Summariser(const Scenario& scenario);

    void add(const Frame& row);
    [[nodiscard]] Summary finish(const Frame& last_row);

private:
    void observe_questions(const Frame& row);

    StateHash hash_;
    double max_speed_squared_ = 0;
    std::array<std::uint64_t, event_table.size()> event_counts_{};
    std::vector<std::pair<std::string, Evaluator>> measures_;
    std::vector<ExpectationCheck> checks_;
};

/// Plays the whole scenario.
Summary summarise(const Scenario& scenario);

}  // namespace pmsim
