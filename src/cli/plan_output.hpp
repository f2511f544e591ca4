#pragma once

#include <optional>
#include <span>
#include <string>

#include "pmsim/formats/scenario_source.hpp"

#include "formats/output/output.hpp"
#include "input/script/script.hpp"
#include "scenario/writers/plan_writer.hpp"
#include "search/optimize/optimize.hpp"

namespace pmsim::cli {

/// Where new input for a scenario goes. Segments become a scenario. A script stays one, and if `path` ends in `.json`
/// it is put beside a scenario that names it. With an empty `path` nothing is written.
class PlanOutput {
public:
    /// Throws an `Error` now, and not after the work, if the files cannot be written. What lies outside `lines` is
    /// written as it was read.
    PlanOutput(const std::string& path, const ScenarioSource& source, const Scenario& scenario,
               std::span<const std::string> inputs, const std::optional<LineRange>& lines);

    /// `plan` is of the same kind as the scenario's. `changes` are made to the scenario that is written.
    void commit(const InputPlan& plan, std::span<const Override> changes = {});

private:
    [[nodiscard]] std::string text_of(const ScriptPlan& plan) const;
    [[nodiscard]] EditedPart edited_part() const;

    const ScenarioSource& source_;
    const Scenario& scenario_;
    std::optional<LineRange> lines_;
    std::string original_script_;  ///< With `lines_`.
    std::string path_;
    std::string script_path_;
    std::optional<Output> scenario_file_;
    std::optional<Output> script_file_;
};

}  // namespace pmsim::cli
