#include <memory>

#include "pmsim/core/error.hpp"

#include "analysis/observer/observer.hpp"
#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "core/in_place.hpp"
#include "formats/output/output.hpp"
#include "formats/table/result_writer.hpp"
#include "formats/text/files.hpp"

namespace pmsim::cli {
namespace {

struct ObserveArguments {
    ScenarioOptions scenario;
    OutputOptions output;
    std::vector<std::string> methods;
    bool summary = false;
    std::string snapshots;
};

void replace_methods(Scenario& scenario, const std::vector<std::string>& lists) {
    auto network = std::make_shared<Network>(*scenario.network);
    network->methods.clear();
    for (const std::string& list : lists) {
        for (Method& method : in_place("--method", [&] { return parse_methods(list); }))
            network->methods.push_back(std::move(method));
    }
    scenario.network = std::move(network);
}

void write_observation(const Scenario& scenario, const ObserveArguments& arguments, Output& output,
                       ObserverOutputs outputs) {
    const Format format = arguments.output.format();
    outputs.summary = arguments.summary;
    outputs.warning = [&](const std::string& warning) {
        warn_of(display_name(arguments.scenario.file) + ": " + warning);
    };
    if (arguments.summary) {
        ResultWriter summaries(output.sink(), format, "methods", method_summary_columns());
        for (const MethodSummary& summary : observe(scenario, outputs)) summaries.write(summary);
        summaries.finish();
    } else {
        ResultWriter drawings(output.sink(), format, "frames", drawing_columns());
        outputs.drawing = [&](const Drawing& drawing) { drawings.write(drawing); };
        observe(scenario, outputs);
        drawings.finish();
    }
}

Status observe_scenario(const ObserveArguments& arguments) {
    Scenario scenario = arguments.scenario.load();
    if (!arguments.methods.empty()) replace_methods(scenario, arguments.methods);
    const std::vector<std::string> inputs = arguments.scenario.inputs(scenario);
    Output output(arguments.output.path, inputs);

    if (arguments.snapshots.empty()) {
        write_observation(scenario, arguments, output, {});
    } else {
        if (is_same_file(arguments.snapshots, arguments.output.path.empty() ? "-" : arguments.output.path))
            throw Error("--snapshots: the rows already go there; choose another file");
        Output log(arguments.snapshots, inputs);
        const Format format = OutputOptions{arguments.snapshots}.format();
        ResultWriter packets(log.sink(), format, "snapshots", packet_columns());
        write_observation(scenario, arguments, output, {.packet = [&](const Packet& sent) { packets.write(sent); }});
        packets.finish();
        log.commit();
    }
    output.commit();
    return Status::success;
}

}  // namespace

Subcommand observe_command() {
    const auto arguments = std::make_shared<ObserveArguments>();
    return {
        "observe",
        "Show what another player would see over a network",
        "pmsim observe scenarios/bunnyhop.json --method quake2,second+sync --set network.loss=0.1 --summary",
        {
            arguments->scenario.file_option(),
            arguments->output.path_option(),
            arguments->output.format_option(),
            arguments->scenario.set_option(),
            {"--method", "LIST",
             "Ways to draw: hold, quake2, buffered, hybrid, first, second or force, with +sync, +blend or +clip",
             &arguments->methods},
            {"--summary", "", "Write one row for each method", &arguments->summary},
            {"--snapshots", "FILE", "Also write a row for each packet, in the format of this file's extension",
             &arguments->snapshots},
        },
        [arguments] { return observe_scenario(*arguments); },
    };
}

}  // namespace pmsim::cli
