#pragma once

#include <optional>
#include <span>
#include <string>

#include "pmsim/formats/scenario_source.hpp"

#include "formats/output/output.hpp"

namespace pmsim::cli {

/// Where new input for a scenario goes. Segments become a scenario. A script stays one, and if `path` ends in `.json`
/// it is put beside a scenario that names it. With an empty `path` nothing is written.
class PlanOutput {
public:
    /// Throws an `Error` now, and not after the work, if the files cannot be written.
    PlanOutput(const std::string& path, const ScenarioSource& source, const Scenario& scenario,
               std::span<const std::string> inputs);

    /// `plan` is of the same kind as the scenario's.
    void commit(const InputPlan& plan);

private:
    const ScenarioSource& source_;
    const Scenario& scenario_;
    std::string path_;
    std::string script_path_;
    std::optional<Output> scenario_file_;
    std::optional<Output> script_file_;
};

}  // namespace pmsim::cli
