#include "formats/usercmds/surroundings.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "pmsim/core/text.hpp"

#include "formats/scenario/readers.hpp"
#include "formats/text/json.hpp"

namespace pmsim::usercmds {
namespace {

std::string moved_path(std::string path, const std::filesystem::path& from, const std::filesystem::path& to) {
    namespace fs = std::filesystem;
    std::ranges::replace(path, '\\', '/');
    const fs::path target = fs::absolute(from.parent_path() / path);
    // The file's own name is kept, since a link's target may have another extension.
    const fs::path folder = fs::weakly_canonical(target.parent_path());
    const bool has_no_folder = to == "-" || to.string().starts_with("/dev/");
    const fs::path start = has_no_folder ? folder : fs::proximate(folder, fs::absolute(to).parent_path());
    return (start / target.filename()).lexically_normal().generic_string();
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

/// With a space after each comma and colon, as people write it.
std::string on_one_line(const Json& value) {
    if (!value.is_structured()) return value.dump();
    std::string text;
    for (const auto& item : value.items()) {
        text += text.empty() ? "" : ", ";
        text += (value.is_object() ? json_string(item.key()) + ": " : "") + on_one_line(item.value());
    }
    return value.is_object() ? "{" + text + "}" : "[" + text + "]";
}

/// A list of objects has a line for each.
std::string laid_out(const Json& value) {
    if (!value.is_array() || value.empty() || !value.front().is_object()) return on_one_line(value);
    std::string text;
    for (const Json& item : value) text += (text.empty() ? "[\n    " : ",\n    ") + on_one_line(item);
    return text + "\n  ]";
}

}  // namespace

std::string surrounding_members(const ScenarioSource& source, const Scenario& scenario,
                                const std::filesystem::path& file, Stop stop) {
    const Json document = Json::parse(source.text());
    std::string text;
    for (const auto& [given_key, value] : document.items()) {
        const Setting& setting = *find_setting(scenario_keys(), given_key);
        if (is_left_out(setting.name, scenario, stop) || value.is_null()) continue;
        std::string written = laid_out(setting.name == "cvars" ? engine_cvars(value, *scenario.engine) : value);
        if (setting.kind == Setting::Kind::file) written = json_string(moved_path(value, source.file(), file));
        text += fmt::format("  \"{}\": {},\n", setting.name, written);
    }
    return text;
}

}  // namespace pmsim::usercmds
