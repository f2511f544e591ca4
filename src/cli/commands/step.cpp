#include <memory>
#include <optional>

#include "pmsim/core/error.hpp"

#include "cli/common_options.hpp"
#include "cli/input_lines.hpp"
#include "cli/messages.hpp"
#include "formats/output/output.hpp"
#include "stepping/conversation.hpp"
#include "stepping/own_input.hpp"

namespace pmsim::cli {
namespace {

struct StepArguments {
    ScenarioOptions scenario;
    std::string columns;
};

Status step_scenario(const StepArguments& arguments) {
    if (arguments.scenario.file == "-")
        throw Error("SCENARIO: expected a file, since standard input brings the requests");
    Scenario scenario = ScenarioSource(arguments.scenario.file, arguments.scenario.overrides()).build();
    const Columns columns = ask_for_columns(scenario, arguments.columns);
    warn(scenario.warnings);
    Output output("-");
    Conversation conversation(scenario, columns, output.sink());
    InputLines lines(Conversation::longest_request);
    while (const std::optional<std::string_view> request = lines.next()) warn(conversation.answer(*request));
    return Status::success;
}

}  // namespace

Subcommand step_command() {
    const auto arguments = std::make_shared<StepArguments>();
    Option file = arguments->scenario.file_option();
    file.help = "A scenario, an .hltas script or a map. Its own input, if it has any, is played first";
    return {
        "step",
        "Drive the player from another program: read segments and write rows, as lines of JSON",
        R"(pmsim step scenarios/maps/stages.map --columns x,y,z <<< '{"seconds": 1, "keys": ["forward"]}')",
        {
            file,
            arguments->scenario.set_option(),
            {"--columns", "LIST", "Write only these columns, such as frame,x,y,z or the optional speed_lost",
             &arguments->columns},
        },
        [arguments] { return step_scenario(*arguments); },
    };
}

}  // namespace pmsim::cli
