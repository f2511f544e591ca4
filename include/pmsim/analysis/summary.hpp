#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/analysis/expectations.hpp"
#include "pmsim/analysis/mishaps.hpp"
#include "pmsim/analysis/state_hash.hpp"
#include "pmsim/core/cell.hpp"
#include "pmsim/sim/scenario.hpp"

namespace pmsim {

/// A whole run in one row.
struct Summary {
    /// Those that every summary has, then the measures, then `passed` if the scenario expects anything, and last
    /// `timeouts` and the counts of a live map's events.
    Record fields;
    std::vector<Failure> failures;
    Mishaps mishaps;
    std::vector<std::string> warnings;  ///< Of measures and expectations that may not ask what was meant.
};

/// Whether `name` is `stem` and then any number of `_`.
bool is_name_of_stem(std::string_view name, std::string_view stem);

/// The name for a field that a measure is free to take too. The measure keeps it, and the field's name gains `_` until
/// it is the longest of its stem.
std::string name_beside(std::span<const std::string> taken, std::string_view stem);

/// Boils a run down as its rows stream by.
class Summariser {
public:
    explicit Summariser(const Scenario& scenario);

    void add(const Frame& row);
    [[nodiscard]] Summary finish(const Frame& last_row);

private:
    void observe_questions(const Frame& row);

    StateHash hash_;
    MishapWatch watch_;
    double max_speed_squared_ = 0;
    std::array<std::uint64_t, event_table.size()> event_counts_{};
    std::vector<std::pair<std::string, Evaluator>> measures_;
    std::vector<ExpectationCheck> checks_;
};

/// Plays the whole scenario.
Summary summarise(const Scenario& scenario);

}  // namespace pmsim
