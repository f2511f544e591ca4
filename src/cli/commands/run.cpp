#include "pmsim/sim/run.hpp"

#include <memory>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/core/error.hpp"
#include "pmsim/core/text.hpp"
#include "pmsim/formats/files.hpp"
#include "pmsim/formats/trace_writer.hpp"

#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "cli/output.hpp"

namespace pmsim::cli {
namespace {

struct RunArguments {
    ScenarioOptions scenario;
    OutputOptions output;
    bool summary = false;
    bool check = false;
    std::string columns;
    std::uint64_t every = 1;
};

Columns chosen_columns(const Columns& all, const std::string& list) {
    if (list.empty()) return all;
    Columns chosen;
    for (const std::string_view name : split(list, ',')) {
        const Column* column = find_column(all, lower_case(trimmed(name)));
        if (column == nullptr) throw Error("--columns: " + unknown_name("column", name, names_of(all)));
        if (find_column(chosen, column->name) != nullptr)
            throw Error("--columns: " + in_quotes(name) + " is given twice");
        chosen.push_back(*column);
    }
    return chosen;
}

Status run_scenario(const RunArguments& arguments) {
    const Scenario scenario = arguments.scenario.load();
    Columns columns = chosen_columns(*scenario.columns, arguments.columns);
    const Format format = arguments.output.format();
    Output output(arguments.output.path, arguments.scenario.inputs(scenario));

    std::optional<TraceWriter> trace;
    if (!arguments.summary) trace.emplace(output.sink(), format, scenario.engine->name, std::move(columns));
    std::optional<Summariser> summariser;
    if (arguments.summary || arguments.check) summariser.emplace(scenario);

    Run run(scenario);
    do {
        if (trace && run.frame().number % arguments.every == 0) trace->write(run.frame());
        if (summariser) summariser->add(run.frame());
    } while (run.advance());

    const Summary summary = summariser ? summariser->finish(run.frame()) : Summary{};
    if (trace) trace->finish();
    if (arguments.summary) output.write(json_line(summary.fields));
    output.commit();
    if (!arguments.check) return Status::success;
    for (const Failure& failure : summary.failures)
        report(display_name(arguments.scenario.file) + ": " + failure.message);
    return summary.failures.empty() ? Status::success : Status::failed;
}

}  // namespace

Subcommand run_command() {
    const auto arguments = std::make_shared<RunArguments>();
    return {
        "run",
        "Simulate a scenario and write its trace",
        "pmsim run scenarios/bunnyhop.json --set fps_max=250 -o trace.csv",
        {
            arguments->scenario.file_option(),
            arguments->output.path_option(),
            arguments->output.format_option(),
            arguments->scenario.set_option(),
            {"--summary", "", "Write one JSON object in place of the rows", &arguments->summary},
            arguments->scenario.measure_option(),
            {"--check", "", "Exit with status 1 if an expectation fails", &arguments->check},
            {"--columns", "LIST", "Write only these columns, such as frame,x,y,z", &arguments->columns},
            {"--every", "N", "Write only the rows whose frame is a multiple of N", Count{&arguments->every, 1}},
        },
        [arguments] { return run_scenario(*arguments); },
    };
}

}  // namespace pmsim::cli
