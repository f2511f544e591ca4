#pragma once

#include <atomic>
#include <cstddef>
#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "sweep/remarks/remarks.hpp"
#include "sweep/remarks/warning_budget.hpp"
#include "sweep/solve/solve.hpp"

namespace pmsim {

/// With one number set. An `Error` names the value.
Scenario scenario_at(const ScenarioSource& source, const std::string& path, double value);

/// A `--where` expression, as a function of one number of the scenario.
class Condition {
public:
    /// Throws an `Error` if the scenario is bad input at `first_value`, or the expression is.
    Condition(const ScenarioSource& source, std::string path, double first_value, const std::string& text,
              const MessageSink& warn);

    [[nodiscard]] const Scenario& first_scenario() const { return first_; }

    /// Any thread may ask it. An `Error` names the value.
    [[nodiscard]] Question question();

    /// Warns of what was seen at the values that were asked about.
    void show_remarks();

private:
    struct Finding;
    class Watcher;

    [[nodiscard]] Expression compile_first(const std::string& text);
    [[nodiscard]] std::vector<bool> holds_at(std::span<const double> values);
    [[nodiscard]] Watcher watcher_for(const Scenario& scenario) const;
    void take_note(double value, const Scenario& scenario, const Finding& finding);

    const ScenarioSource& source_;
    std::string path_;
    Scenario first_;
    std::vector<std::size_t> params_used_;
    Expression expression_;
    bool asks_about_death_;
    MessageSink warn_;
    WarningBudget warnings_;
    Remarks remarks_;
    std::atomic<std::uint64_t> tried_ = 0;
    std::atomic<bool> may_hide_a_death_ = false;
};

}  // namespace pmsim
