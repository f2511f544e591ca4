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
        std::to_array<std::string_view>({"cvars", "map", "engine", "player.origin", "player.feet", "player.start",
                                         "stop", "measure", "line", "usercmds", "inputs", "fps_max", "frametime"});
    for (const Override& change : source.overrides()) {
        const std::string path = lower_case(change.path);
        if (std::ranges::none_of(understood, [&](std::string_view start) { return path.starts_with(start); }))
            warn_of("a script cannot hold --set " + change.path +
                    ", so alone it may play differently; -o NAME.json keeps it");
    }
}

}  // namespace

PlanOutput::PlanOutput(const std::string& path, const ScenarioSource& source, const Scenario& scenario,
                       std::span<const std::string> inputs, const std::optional<LineRange>& lines)
    : source_(source), scenario_(scenario), lines_(lines), path_(path), script_path_(path) {
    if (path.empty()) return;
    const auto* script = dynamic_cast<const ScriptPlan*>(scenario.input.get());
    const bool is_script = script != nullptr;
    if (!is_script && has_extension(path, ".hltas"))
        throw Error(path + ": only a script can be written as a script; expected a .json file");
    if (!is_script || has_extension(path, ".json")) {
        scenario_file_.emplace(path, inputs);
        script_path_ = std::filesystem::path(path).replace_extension(".hltas").string();
    }
    if (is_script) script_file_.emplace(script_path_, inputs);
    if (!scenario_file_) warn_of_lost_settings(source);
    if (!is_script || !lines) return;
    original_script_ = read_bytes(script->source().path);
    const ScriptHeader& header = script->script().header;
    const Values at_load = script->cvars_at_load();
    for (const std::string& name : scenario.setup.overridden_cvars) {
        if (const auto loaded = at_load.number(name); loaded && loaded != scenario.setup.cvars.number(name))
            throw Error("--lines keeps the script's load_command, which would undo --set cvars." + name +
                        "; change it there");
    }
    if (!scenario_file_ && with_cvars_of(scenario.setup, *scenario.engine, header) != header)
        warn_of("--lines leaves the script's load_command as it is, so give the same cvars when you play the result");
}

void PlanOutput::commit(const InputPlan& plan, std::span<const Override> changes) {
    if (script_file_) script_file_->write(text_of(dynamic_cast<const ScriptPlan&>(plan)));
    if (scenario_file_) {
        scenario_file_->write(script_file_
                                  ? scenario_with_script(source_, scenario_, script_path_, path_, changes)
                                  : scenario_with_segments(source_, scenario_, dynamic_cast<const SegmentPlan&>(plan),
                                                           path_, edited_part(), changes));
    }
    if (script_file_) script_file_->commit();
    if (scenario_file_) scenario_file_->commit();
}

std::string PlanOutput::text_of(const ScriptPlan& plan) const {
    return lines_ ? script_text_over(original_script_, plan) : script_text(plan.script());
}

EditedPart PlanOutput::edited_part() const {
    if (!lines_) return {};
    EditedPart part{.first_line = lines_->first, .last_line = lines_->last};
    for (const std::uint32_t line : dynamic_cast<const SegmentPlan&>(*scenario_.input).lines()) {
        if (line < lines_->first) ++part.steps_before;
        if (line > lines_->last) ++part.steps_after;
    }
    return part;
}

}  // namespace pmsim::cli
