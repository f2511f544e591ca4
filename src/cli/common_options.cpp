#include "cli/common_options.hpp"

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "cli/messages.hpp"
#include "core/text.hpp"
#include "formats/text/files.hpp"
#include "scenario/overrides.hpp"

namespace pmsim::cli {

Option ScenarioOptions::file_option() {
    return {"SCENARIO", "", "A scenario, an .hltas script or a map; - is standard input", &file, true};
}

Option ScenarioOptions::set_option() {
    return {"--set", "PATH=VALUE", "Change a key, such as cvars.sv_gravity=600 or line.7.yaw=90; null removes it",
            &settings};
}

Option ScenarioOptions::measure_option() { return {"--measure", "NAME=EXPR", "Add a field to the summary", &measures}; }

std::vector<Override> ScenarioOptions::overrides() const {
    std::vector<Override> list;
    list.reserve(settings.size() + measures.size());
    for (const std::string& text : settings) list.push_back(split_assignment("--set", "PATH=VALUE", text));
    warn(rival_warnings(list));
    for (const std::string& text : measures) {
        const Override measure = split_assignment("--measure", "NAME=EXPR", text);
        list.push_back({"measure." + measure.path, measure.value});
    }
    return list;
}

Scenario ScenarioOptions::load() const {
    Scenario scenario = open().build();
    warn(scenario.warnings);
    return scenario;
}

std::vector<std::string> ScenarioOptions::inputs(const Scenario& scenario) const {
    std::vector<std::string> files = scenario.files;
    files.push_back(file);
    return files;
}

Option OutputOptions::path_option() { return {"-o,--output", "FILE", "Write here, not to standard output", &path}; }

Option OutputOptions::format_option() {
    return {"--format", "csv|json|jsonl", "Default: the extension of -o, else csv", &format_name};
}

std::optional<Format> OutputOptions::chosen_format() const {
    for (std::size_t i = 0; i < format_names.size(); ++i) {
        const bool chosen = format_name.empty() ? has_extension(path, fmt::format(".{}", format_names[i]))
                                                : equal_ignoring_case(format_name, format_names[i]);
        if (chosen) return static_cast<Format>(i);
    }
    if (!format_name.empty())
        throw Error(fmt::format("--format: expected {}, found {}", alternatives(format_names), in_quotes(format_name)));
    return std::nullopt;
}

Option jobs_option(std::uint64_t& jobs) {
    return {"-j,--jobs", "N", "Threads to use; default one for each core", Count{&jobs, 1, 1024}};
}

Option seed_option(std::uint64_t& seed) {
    return {"--seed", "N", "The same seed gives the same result; default 1", Count{&seed}};
}

Option style_option(std::string& style) {
    return {"--style", "perfect|human", "Default perfect; --style human allows only input that a person could give",
            &style};
}

std::size_t position_of_choice(std::string_view option, std::span<const std::string_view> names,
                               const std::string& name) {
    const auto found = std::ranges::find(names, lower_case(name));
    if (found == names.end())
        throw Error(std::string(option) + ": expected " + alternatives(names) + ", found " + in_quotes(name));
    return static_cast<std::size_t>(found - names.begin());
}

Override split_assignment(std::string_view option, std::string_view form, const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos)
        throw Error(fmt::format("{}: expected {}, found {}", option, form, in_quotes(text)));
    return {std::string(trimmed(std::string_view(text).substr(0, equals))), text.substr(equals + 1)};
}

}  // namespace pmsim::cli
