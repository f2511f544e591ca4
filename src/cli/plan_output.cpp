#include "cli/plan_output.hpp"

#include <algorithm>
#include <array>

#include "pmsim/core/error.hpp"

#include "cli/messages.hpp"
#include "core/text.hpp"
#include "formats/hltas/hltas.hpp"
#include "formats/text/files.hpp"
#include "scenario/writers/plan_writer.hpp"

namespace pmsim::cli {
namespace {

/// The map and the start are the game's to give, and nobody expects a script to hold them.
void warn_of_lost_settings(const ScenarioSource& source) {
    constexpr auto understood =
        std::to_array<std::string_view>({"cvars", "map", "engine", "player.origin", "player.feet", "stop", "measure"});
    for (const Override& change : source.overrides()) {
        const std::string path = lower_case(change.path);
        if (std::ranges::none_of(understood, [&](std::string_view start) { return path.starts_with(start); }))
            warn_of("a script cannot hold --set " + change.path +
                    ", so alone it may play differently; -o NAME.json keeps it");
    }
}

}  // namespace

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
    if (!scenario_file_) warn_of_lost_settings(source);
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
