#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/hltas/hltas.hpp"
#include "input/script/console.hpp"
#include "scenario/readers/readers.hpp"

namespace pmsim {
namespace {

std::vector<CvarChange> cvar_changes_in(const ScriptPlan& plan, const std::string& file) {
    std::vector<CvarChange> changes;
    const Values loaded = plan.cvars_at_load();
    for (const auto& [name, value] : loaded.entries())
        changes.push_back({name, value.x, "the load_command of " + file, true, true});
    for (const ScriptPlan::CvarLine& line : plan.cvar_lines()) {
        changes.push_back({.name = line.name,
                           .value = line.value,
                           .place = fmt::format("line {} of {}", line.line_number, file),
                           .is_at_once = line.is_first_bulk});
    }
    return changes;
}

std::optional<Bulk> first_bulk(const ScriptLines& lines) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (const ScriptLine line = lines[i]; std::holds_alternative<Bulk>(line)) return std::get<Bulk>(line);
    }
    return std::nullopt;
}

ReplacedStart start_set_by(const Script& script) {
    const Bulk bulk = first_bulk(script.lines).value_or(Bulk{});
    const ConsoleEffects first = read_console(bulk.commands);
    const ConsoleEffects loaded = read_console(script.header.load_command.value_or(""));
    return {bulk.pitch.has_value(), bulk.yaw.has_value(), first.origin || loaded.origin,
            first.velocity || loaded.velocity};
}

}  // namespace

InputPart read_script(const Node& hltas) {
    if (planning_in(hltas.engine()) != Planning::full)
        hltas.fail(fmt::format("scripts are for the GoldSrc engines, not {}", hltas.engine().name));
    const std::filesystem::path file = hltas.file();
    const auto load = [&] {
        return *hltas.reading().files.get("hltas " + file.string(), [&] { return load_script(file); });
    };
    // A script given by itself has no scenario around it for a message to name.
    const auto plan = has_extension(hltas.reading().file, ".hltas") ? load() : hltas.blame(load);
    for (const std::string& warning : plan->warnings()) hltas.reading().notes.warn(display_name(file) + ": " + warning);
    InputPart part{.plan = plan, .times_its_frames = true, .cvar_changes = cvar_changes_in(*plan, display_name(file))};
    note_replaced_start(start_set_by(plan->script()), "the start of " + display_name(file), part);
    return part;
}

std::string scenario_for_script(const std::filesystem::path& script, bool has_map) {
    Json scenario = Json::parse(has_map ? R"({"version": 1})" : R"({
        "version": 1,
        "brushes": [{"name": "floor", "mins": [-1000000, -1000000, -64], "maxs": [1000000, 1000000, 0]}],
        "player": {"feet": [0, 0, 0]}})");
    scenario["hltas"] = script.filename().string();
    return json_text(scenario);
}

}  // namespace pmsim
