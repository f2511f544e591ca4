#include "scenario/writers/surroundings.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/text/json.hpp"
#include "formats/text/paths.hpp"
#include "input/script/script.hpp"
#include "math/arithmetic.hpp"
#include "scenario/overrides.hpp"
#include "scenario/readers/readers.hpp"
#include "world/world.hpp"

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

bool is_left_out(std::string_view key, const Scenario& scenario, Copy copy) {
    if (find_setting(input_keys(), key) != nullptr || key == "$schema") return true;
    if (key == "stop") return copy == Copy::replay;
    // A script that is written again has the frame times that it was played with.
    const bool is_script = dynamic_cast<const ScriptPlan*>(scenario.input.get()) != nullptr;
    if (key == "frametime" || key == "fps_max" || key == "tickrate" || key == "msec_rounding")
        return (copy == Copy::replay || (is_script && key != "msec_rounding")) &&
               scenario.engine->has(Feature::timed_commands);
    // These may speak of the input's own columns, which plain segments do not have.
    const bool input_has_columns = scenario.columns->size() > common_columns().size() + scenario.engine->columns.size();
    return input_has_columns && (key == "measure" || key == "expect");
}

/// Whole milliseconds add up to other times than a rate such as 60 does. On a live map the segments keep the true
/// lengths.
bool changes_clock(const Scenario& scenario) {
    const double length_ms = scenario.setup.timing.length_ms;
    return scenario.engine->has(Feature::timed_commands) && !scenario.setup.world->entities &&
           std::abs(length_ms - std::round(length_ms)) > 1e-5;
}

void erase_timed(Json& expectations) {
    std::erase_if(expectations.get_ref<Json::array_t&>(),
                  [](const Json& entry) { return mentions(lower_case(json_text(entry)), "time"); });
}

/// Those that turned keys into commands have done their work.
Json engine_cvars(const Json& cvars, const EngineInfo& engine) {
    Json kept = Json::object();
    for (const auto& [name, value] : cvars.items()) {
        if (find_setting(engine.cvars, name) != nullptr) kept[name] = value;
    }
    return kept;
}

/// A list of objects has a line for each.
std::string laid_out(const Json& value) {
    if (!value.is_array() || value.empty() || !value.front().is_object()) return spaced_out(value);
    std::string text;
    for (const Json& item : value) text += (text.empty() ? "[\n    " : ",\n    ") + spaced_out(item);
    return text + "\n  ]";
}

/// A port cannot know an engine's default. Empty where the segments, or the scenario, state the length of a frame.
std::string default_rate_member(const Json& document, const Scenario& scenario) {
    const EngineInfo& engine = *scenario.engine;
    if (engine.has(Feature::timed_commands)) return "";
    for (const auto& member : document.items()) {
        const std::string key = lower_case(member.key());
        const bool is_rate =
            key == "frametime" || key == "tickrate" || (key == "fps_max" && engine.has(Feature::fps_max));
        if (is_rate && !member.value().is_null()) return "";
    }
    const double length_ms = scenario.setup.timing.length_ms;
    const double rate = std::round(1000 / length_ms);
    return 1000 / rate == length_ms ? fmt::format("  \"tickrate\": {},\n", to_text(rate))
                                    : fmt::format("  \"frametime\": {},\n", to_text(narrow(length_ms / 1000)));
}

}  // namespace

std::string spaced_out(const Json& value) {
    if (!value.is_structured()) return json_text(value);
    std::string text;
    for (const auto& item : value.items()) {
        text += text.empty() ? "" : ", ";
        text += (value.is_object() ? json_string(item.key()) + ": " : "") + spaced_out(item.value());
    }
    return value.is_object() ? "{" + text + "}" : "[" + text + "]";
}

std::string surrounding_members(const ScenarioSource& source, const Scenario& scenario,
                                const std::filesystem::path& file, Copy copy, std::span<const Override> changes) {
    Json document = parse_json(source.text(changes), "the scenario", {}, "usercmds");
    std::string text;
    for (const auto& [given_key, value] : document.items()) {
        const Setting& setting = *find_setting(scenario_keys(), given_key);
        if (is_left_out(setting.name, scenario, copy) || value.is_null()) continue;
        if (setting.name == "expect" && copy == Copy::replay && changes_clock(scenario)) erase_timed(value);
        move_paths(value, setting, source.file(), file);
        const std::string written = laid_out(setting.name == "cvars" ? engine_cvars(value, *scenario.engine) : value);
        text += fmt::format("  \"{}\": {},\n", setting.name, written);
    }
    return copy == Copy::replay ? text + default_rate_member(document, scenario) : text;
}

std::string movable_scenario(const ScenarioSource& source) {
    Json document = parse_json(source.text(), "the scenario", {}, "usercmds");
    move_paths(document, scenario_setting(), source.file(), "-");
    return document_text(document) + "\n";
}

std::string laid_out_scenario(const ScenarioSource& source) {
    Json document = parse_json(source.text(), "the scenario");
    Json segments = std::move(document["usercmds"]);
    document.erase("usercmds");
    document["usercmds"] = std::move(segments);
    std::string text;
    for (const auto& [key, value] : document.items())
        text += fmt::format("{}\n  {}: {}", text.empty() ? "{" : ",", json_string(key), laid_out(value));
    return text + "\n}\n";
}

}  // namespace pmsim::usercmds
