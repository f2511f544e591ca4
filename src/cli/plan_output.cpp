#include "cli/plan_output.hpp"

#include "pmsim/core/error.hpp"
#include "pmsim/formats/files.hpp"
#include "pmsim/formats/hltas.hpp"
#include "pmsim/formats/plan_writer.hpp"

namespace pmsim::cli {

PlanOutput::PlanOutput(const std::string& path, const ScenarioSource& source, const Scenario& scenario,
                       std::span<const std::string> inputs)
    : source_(source), scenario_(scenario), path_(path), script_path_(path) {
    if (path.empty()) return;
    const bool is_script = dynamic_cast<const ScriptPlan*>(scenario.input.get()) != nullptr;
    if (!is_script && has_extension(path, ".hltas"))
        throw Error(path + ": only a script can be written as a script; expected a .json file");
    if (!is_script || has_extension(path, ".json")) {
        scenario_file_.emplace(path, inputs);
        script_path_ = std::filesystem::path(path).replace_extension(".hltas").string();
    }
    if (is_script) script_file_.emplace(script_path_, inputs);
}

void PlanOutput::commit(const InputPlan& plan) {
    if (script_file_) script_file_->write(script_text(dynamic_cast<const ScriptPlan&>(plan).script()));
    if (scenario_file_) {
        scenario_file_->write(
            script_file_ ? scenario_with_script(source_, scenario_, script_path_, path_)
                         : scenario_with_segments(source_, scenario_, dynamic_cast<const SegmentPlan&>(plan), path_));
    }
    if (script_file_) script_file_->commit();
    if (scenario_file_) scenario_file_->commit();
}

}  // namespace pmsim::cli
