#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "sweep/remarks/warning_budget.hpp"

namespace pmsim {

/// A `--where` expression over the observer's summary, as a function of one number of the scenario.
class ObservedCondition {
public:
    /// Throws an `Error` if the scenario is bad input at `first_value`, or the expression is.
    ObservedCondition(const ScenarioSource& source, std::string path, double first_value, std::string text,
                      const MessageSink& warn);

    [[nodiscard]] const Scenario& first_scenario() const { return first_; }
    /// For one of the scenario's `network.methods`. Any thread may ask. An `Error` names the value.
    [[nodiscard]] bool holds(double value, std::size_t method);
    void show_remarks() { warnings_.show_those_put_by(); }

private:
    const ScenarioSource& source_;
    std::string path_;
    std::string text_;
    Scenario first_;
    WarningBudget warnings_;
};

}  // namespace pmsim
