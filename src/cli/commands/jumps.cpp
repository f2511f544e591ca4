#include "analysis/jumps/jumps.hpp"

#include <memory>

#include "cli/common_options.hpp"
#include "formats/output/output.hpp"
#include "formats/table/result_writer.hpp"

namespace pmsim::cli {
namespace {

struct JumpsArguments {
    ScenarioOptions scenario;
    OutputOptions output;
    bool strafes = false;
};

Status list_jumps(const JumpsArguments& arguments) {
    const Scenario scenario = arguments.scenario.load();
    const Format format = arguments.output.format();
    Output output(arguments.output.path, arguments.scenario.inputs(scenario));
    if (arguments.strafes) {
        ResultWriter table(output.sink(), format, "strafes", strafe_columns());
        find_jumps(scenario, [&](const Jump& jump) {
            for (const JumpStrafe& strafe : jump.strafes) table.write(strafe);
        });
        table.finish();
    } else {
        ResultWriter table(output.sink(), format, "jumps", jump_columns());
        find_jumps(scenario, [&](const Jump& jump) { table.write(jump); });
        table.finish();
    }
    output.commit();
    return Status::success;
}

}  // namespace

Subcommand jumps_command() {
    const auto arguments = std::make_shared<JumpsArguments>();
    return {
        "jumps",
        "List each jump with its distance, prespeed, strafes and sync",
        "pmsim jumps scenarios/bunnyhop.json --set engine=cs16",
        {
            arguments->scenario.file_option(),
            arguments->output.path_option(),
            arguments->output.format_option(),
            arguments->scenario.set_option(),
            {"--strafes", "", "Write a row for each strafe instead", &arguments->strafes},
        },
        [arguments] { return list_jumps(*arguments); },
    };
}

}  // namespace pmsim::cli
