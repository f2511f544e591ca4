#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "formats/output/output.hpp"
#include "formats/text/files.hpp"
#include "input/script/script.hpp"
#include "scenario/map/map.hpp"
#include "world/world.hpp"

namespace pmsim::cli {
namespace {

struct ValidateArguments {
    std::vector<std::string> files;
    ScenarioOptions scenario;
};

std::string validated_map(const std::string& file) {
    const Map map = load_map(file, MapMode::live);
    // Its entities may set one another off without end as it settles.
    if (map.parts.entities) engines().front().start({.world = std::make_shared<const World>(parts_in_play(map))});
    warn(map.warnings);
    return (map.is_for_source ? "a valid map for the Source engines\n" : "a valid map\n") + describe_map(map);
}

std::string validated_scenario(const std::string& file, ScenarioOptions options) {
    options.file = file;
    const Scenario scenario = options.load();
    const std::string_view kind = has_extension(file, ".hltas") ? "script" : "scenario";
    const auto* plan = dynamic_cast<const ScriptPlan*>(scenario.input.get());
    if (plan != nullptr) warn(plan->source().objections);
    return fmt::format("a valid {} for {}\n{}", kind, scenario.engine->name,
                       plan != nullptr ? "  " + json_line(script_figures(plan->script())) : "");
}

Status validate_files(const ValidateArguments& arguments) {
    if (!arguments.scenario.settings.empty() && std::ranges::all_of(arguments.files, is_map_file))
        warn_of("--set has no effect on a map");
    Status status = Status::success;
    for (const std::string& file : arguments.files) {
        std::string verdict;
        try {
            verdict = is_map_file(file) ? validated_map(file) : validated_scenario(file, arguments.scenario);
        } catch (const Error& error) {
            report(error.what());
            status = Status::bad_input;
            continue;
        }
        print(display_name(file) + ": " + verdict);
    }
    return status;
}

}  // namespace

Subcommand validate_command() {
    const auto arguments = std::make_shared<ValidateArguments>();
    return {
        "validate",
        "Check scenarios, scripts and maps without running them, and say what a map holds",
        "pmsim validate scenarios/jump.json scenarios/maps/course.map",
        {
            {"FILE", "", "A scenario, an .hltas script, a .bsp or a .map; - is a scenario on standard input",
             &arguments->files, true},
            arguments->scenario.set_option(),
        },
        [arguments] { return validate_files(*arguments); },
    };
}

}  // namespace pmsim::cli
