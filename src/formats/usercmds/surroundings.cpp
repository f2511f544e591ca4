#include "formats/usercmds/surroundings.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "formats/scenario/readers.hpp"
#include "formats/text/json.hpp"
#include "formats/text/paths.hpp"

namespace pmsim::usercmds {
namespace {

/// Rewrites each path in `value`, a part of the scenario in `from`, to hold in `to`.
void move_paths(Json& value, const Setting& setting, const std::filesystem::path& from,
                const std::filesystem::path& to) {
    if (setting.kind == Setting::Kind::file && value.is_string())
        value = path_as_named_in(to, path_named_by(from, value.get<std::string>()));
    if (setting.kind != Setting::Kind::object || !value.is_object()) return;
    for (const auto& member : value.items())
        move_paths(member.value(), *find_setting(setting.members(), member.key()), from, to);
}

bool is_left_out(std::string_view key, const Scenario& scenario, Stop stop) {
    if (find_setting(input_keys(), key) != nullptr || key == "$schema") return true;
    if (key == "stop") return stop == Stop::left_out;
    // These may speak of the input's own columns, which plain segments do not have.
    const bool input_has_columns = scenario.columns->size() > common_columns().size() + scenario.engine->columns.size();
    return input_has_columns && (key == "measure" || key == "expect");
}

/// Those that turned keys into commands have done their work.
Json engine_cvars(const Json& cvars, const EngineInfo& engine) {
    Json kept = Json::object();
    for (const auto& [name, value] : cvars.items()) {
        if (find_setting(engine.cvars, name) != nullptr) kept[name] = value;
    }
    return kept;
}

/// On one line, with a space after each comma and colon, as people write it.
std::string spaced_out(const Json& value) {
    if (!value.is_structured()) return json_text(value);
    std::string text;
    for (const auto& item : value.items()) {
        text += text.empty() ? "" : ", ";
        text += (value.is_object() ? json_string(item.key()) + ": " : "") + spaced_out(item.value());
    }
    return value.is_object() ? "{" + text + "}" : "[" + text + "]";
}

/// A list of objects has a line for each.
std::string laid_out(const Json& value) {
    if (!value.is_array() || value.empty() || !value.front().is_object()) return spaced_out(value);
    std::string text;
    for (const Json& item : value) text += (text.empty() ? "[\n    " : ",\n    ") + spaced_out(item);
    return text + "\n  ]";
}

}  // namespace

std::string surrounding_members(const ScenarioSource& source, const Scenario& scenario,
                                const std::filesystem::path& file, Stop stop) {
    Json document = Json::parse(source.text());
    std::string text;
    for (const auto& [given_key, value] : document.items()) {
        const Setting& setting = *find_setting(scenario_keys(), given_key);
        if (is_left_out(setting.name, scenario, stop) || value.is_null()) continue;
        move_paths(value, setting, source.file(), file);
        const std::string written = laid_out(setting.name == "cvars" ? engine_cvars(value, *scenario.engine) : value);
        text += fmt::format("  \"{}\": {},\n", setting.name, written);
    }
    return text;
}

}  // namespace pmsim::usercmds
