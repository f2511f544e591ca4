#include <algorithm>
#include <functional>
#include <memory>

#include "pmsim/core/error.hpp"

#include "analysis/motion/observing.hpp"
#include "analysis/observer/observer.hpp"
#include "cli/messages.hpp"
#include "cli/motion_options.hpp"
#include "core/in_place.hpp"
#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/output/output.hpp"
#include "formats/table/result_writer.hpp"
#include "formats/text/files.hpp"

namespace pmsim::cli {
namespace {

struct ObserveArguments {
    MotionOptions input;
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

using Observation = std::function<std::vector<MethodSummary>(const ObserverOutputs&)>;

void write_observation(const Observation& watch, const ObserveArguments& arguments, Output& output,
                       ObserverOutputs outputs) {
    const Format format = arguments.output.format();
    outputs.summary = arguments.summary;
    outputs.warning = [&](const std::string& warning) {
        warn_of(display_name(arguments.input.scenario.file) + ": " + warning);
    };
    if (arguments.summary) {
        ResultWriter summaries(output.sink(), format, "methods", method_summary_columns());
        for (const MethodSummary& summary : watch(outputs)) summaries.write(summary);
        summaries.finish();
    } else {
        ResultWriter drawings(output.sink(), format, "frames", drawing_columns());
        outputs.drawing = [&](const Drawing& drawing) { drawings.write(drawing); };
        watch(outputs);
        drawings.finish();
    }
}

/// Another game's gravity is not known, so unless told otherwise the server sends the acceleration that it measures.
bool measures_acceleration(const Motion& motion, const ObserveArguments& arguments) {
    const auto names_it = [](const std::string& setting) { return mentions(lower_case(setting), "acceleration"); };
    return !motion.given().ground && std::ranges::none_of(arguments.input.scenario.settings, names_it);
}

Scenario stage_to_observe(const Motion& motion, const ObserveArguments& arguments) {
    Scenario stage = motion.stage();
    auto network = std::make_shared<Network>(*stage.network);
    if (measures_acceleration(motion, arguments)) network->acceleration = Network::Acceleration::measured;
    stage.network = std::move(network);
    return stage;
}

void tell_of_gaps(const Motion& motion, const ObserveArguments& arguments) {
    std::vector<std::string> lacks;
    if (measures_acceleration(motion, arguments)) lacks.emplace_back("network.acceleration is measured");
    if (!motion.given().yaw) lacks.emplace_back("with no yaw, its figures are empty");
    if (!motion.has_world()) lacks.emplace_back("with no --set map=FILE, those about solids are empty");
    arguments.input.tell_of_gaps(motion, lacks);
}

Status observe_scenario(const ObserveArguments& arguments) {
    auto opened = arguments.input.open(Motion::Velocities::at_row);
    Motion* const motion = std::get_if<Motion>(&opened);
    Scenario scenario =
        motion != nullptr ? stage_to_observe(*motion, arguments) : std::get<ScenarioSource>(opened).build();
    if (motion == nullptr) warn(scenario.warnings);
    const Observation watch = [&](const ObserverOutputs& outputs) {
        return motion != nullptr ? observe(*motion, scenario, outputs) : observe(scenario, outputs);
    };
    if (!arguments.methods.empty()) replace_methods(scenario, arguments.methods);
    const std::vector<std::string> inputs = arguments.input.scenario.inputs(scenario);
    Output output(arguments.output.path, inputs);

    if (arguments.snapshots.empty()) {
        write_observation(watch, arguments, output, {});
    } else {
        if (is_same_file(arguments.snapshots, arguments.output.path.empty() ? "-" : arguments.output.path))
            throw Error("--snapshots: the rows already go there; choose another file");
        Output log(arguments.snapshots, inputs);
        const Format format = OutputOptions{arguments.snapshots}.format();
        ResultWriter packets(log.sink(), format, "snapshots", packet_columns());
        write_observation(watch, arguments, output, {.packet = [&](const Packet& sent) { packets.write(sent); }});
        packets.finish();
        log.commit();
    }
    output.commit();
    if (motion != nullptr) tell_of_gaps(*motion, arguments);
    return Status::success;
}

}  // namespace

Subcommand observe_command() {
    const auto arguments = std::make_shared<ObserveArguments>();
    return {
        "observe",
        "Show what another player would see over a network",
        "pmsim observe scenarios/bunnyhop.json --method quake2,hermite,second+sync --set network.loss=0.1 --summary",
        {
            arguments->input.file_option(),
            arguments->output.path_option(),
            arguments->output.format_option(),
            arguments->input.scenario.set_option(),
            {"--method", "LIST",
             "Ways to draw: hold, quake2, buffered, hermite, hybrid, first, second or force, with +sync, +blend or "
             "+clip",
             &arguments->methods},
            {"--summary", "", "Write one row for each method", &arguments->summary},
            {"--snapshots", "FILE", "Also write a row for each packet, in the format of this file's extension",
             &arguments->snapshots},
            arguments->input.other.scale_option(),
            arguments->input.other.axes_option(),
            arguments->input.other.feet_option(),
        },
        [arguments] { return observe_scenario(*arguments); },
    };
}

}  // namespace pmsim::cli
