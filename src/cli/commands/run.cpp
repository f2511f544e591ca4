#include "pmsim/sim/run.hpp"

#include <cstdio>
#include <memory>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/core/error.hpp"
#include "pmsim/formats/trace_writer.hpp"

#include "analysis/entity_trace.hpp"
#include "analysis/explain/narrator.hpp"
#include "analysis/summary/caps.hpp"
#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "core/in_place.hpp"
#include "core/text.hpp"
#include "formats/hltas/hltas.hpp"
#include "formats/output/output.hpp"
#include "formats/table/result_writer.hpp"
#include "formats/text/files.hpp"
#include "scenario/writers/run_as_script.hpp"
#include "scenario/writers/usercmds_writer.hpp"

namespace pmsim::cli {
namespace {

struct RunArguments {
    ScenarioOptions scenario;
    OutputOptions output;
    bool summary = false;
    bool check = false;
    std::string columns;
    std::uint64_t every = 1;
    std::string explain;
    std::string usercmds;
    std::string entity_trace;
};

/// Standard output holds one thing. The rows give way to an explanation, the commands or the entity trace, unless they
/// were asked for by their format, and an explanation gives way to any data by going to standard error.
struct Destinations {
    bool has_rows = true;
    bool explains_aside = false;
};

Destinations destinations_for(const RunArguments& arguments) {
    const bool is_to_file = !is_standard_output(arguments.output.path);
    const bool is_asked_for =
        arguments.summary || !arguments.output.format_name.empty() || arguments.output.path == "-";
    for (const auto& [option, path] :
         {std::pair{"--emit-usercmds", &arguments.usercmds}, {"--entity-trace", &arguments.entity_trace}}) {
        const bool is_shared =
            is_to_file ? !path->empty() && is_same_file(*path, arguments.output.path) : *path == "-" && is_asked_for;
        if (is_shared)
            throw Error(std::string(option) + ": the trace or the summary goes there too; give each a file of its own");
    }
    if (!arguments.usercmds.empty() && !arguments.entity_trace.empty() &&
        is_same_file(arguments.usercmds, arguments.entity_trace))
        throw Error("--entity-trace: the commands go there too; give each a file of its own");
    const bool is_taken = arguments.usercmds == "-" || arguments.entity_trace == "-";
    return {!arguments.summary && (is_to_file || is_asked_for || (arguments.explain.empty() && !is_taken)),
            is_taken || (is_asked_for && !is_to_file)};
}

void warn_of_idle_options(const RunArguments& arguments, bool has_rows) {
    if (!has_rows && !arguments.columns.empty()) warn_of("--columns has no effect, since no rows are written");
    if (!has_rows && arguments.every != 1) warn_of("--every has no effect, since no rows are written");
    if (!arguments.summary && !arguments.scenario.measures.empty())
        warn_of("--measure has no effect without --summary");
    if (arguments.summary && arguments.output.chosen_format() == Format::csv)
        warn_of("--summary writes JSON, not CSV; pmsim sweep writes the same fields as a table");
    const auto is_named = [&](std::string_view extension) { return has_extension(arguments.usercmds, extension); };
    if (is_named(".csv") || is_named(".jsonl"))
        warn_of("--emit-usercmds writes a scenario in JSON, or a script to a .hltas file, whatever the extension of " +
                in_quotes(arguments.usercmds));
}

class EntityTraceFile {
public:
    EntityTraceFile(const std::string& path, const Scenario& scenario, const std::vector<std::string>& inputs)
        : watch_(in_place("--entity-trace", [&] { return EntityWatch(scenario); })),
          file_(path, inputs),
          rows_(file_.sink(), OutputOptions{path}.format(), "entities", entity_move_columns()) {}

    void add(const Frame& row) {
        watch_.add(row, [&](const EntityMove& move) { rows_.write(move); });
    }

    void commit() {
        rows_.finish();
        file_.commit();
    }

private:
    EntityWatch watch_;
    Output file_;
    ResultWriter<EntityMove> rows_;
};

void write_as_script(const Scenario& scenario, Output& file) {
    Script script = in_place("--emit-usercmds", [&] { return run_as_script(scenario); });
    file.write(script_text(script));
    if (const std::optional<Parting> parting = parting_of(scenario, std::move(script))) {
        warn_of(
            fmt::format("--emit-usercmds: the script parts from the run at frame {}, by at most {:.3g} units and by "
                        "{:.3g} at the end; "
                        "the game rounds angles and moves, and a script cannot set health, punch or maxspeed",
                        parting->first_frame, parting->largest, parting->at_end));
    }
}

/// All that a run is written to.
class RunOutputs {
public:
    RunOutputs(const RunArguments& arguments, const ScenarioSource& source, const Scenario& scenario,
               const Columns& columns, bool has_rows)
        : arguments_(arguments), output_(arguments.output.path, arguments.scenario.inputs(scenario)) {
        const Format format = arguments.output.format();
        if (has_rows) trace_.emplace(output_.sink(), format, scenario.engine->name, columns);
        if (arguments.summary || arguments.check) summariser_.emplace(scenario);
        if (!arguments.entity_trace.empty())
            entities_.emplace(arguments.entity_trace, scenario, arguments.scenario.inputs(scenario));
        if (arguments.usercmds.empty()) return;
        usercmds_file_.emplace(arguments.usercmds, arguments.scenario.inputs(scenario));
        if (has_extension(arguments.usercmds, ".hltas")) {
            write_as_script(scenario, *usercmds_file_);
        } else {
            usercmds_.emplace(usercmds_file_->sink(), source, scenario, arguments.usercmds);
        }
    }

    [[nodiscard]] bool needs_every_row() const { return trace_ || summariser_ || usercmds_ || entities_; }

    void add(const Run& run) {
        const Frame& row = run.frame();
        if (trace_ && row.number % arguments_.every == 0) trace_->write(row);
        if (summariser_) summariser_->add(row);
        if (usercmds_ && row.number > 0) usercmds_->write(run.command(), row);
        if (entities_) entities_->add(row);
    }

    Summary finish(const Run& run) {
        Summary summary = summariser_ ? summariser_->finish(run.frame()) : Summary{};
        if (trace_) trace_->finish();
        if (arguments_.summary) output_.write(json_line(summary.fields));
        if (usercmds_) usercmds_->finish();
        if (usercmds_file_) usercmds_file_->commit();
        if (entities_) entities_->commit();
        output_.commit();
        return summary;
    }

private:
    const RunArguments& arguments_;
    Output output_;
    std::optional<TraceWriter> trace_;
    std::optional<Summariser> summariser_;
    std::optional<Output> usercmds_file_;
    std::optional<UsercmdsWriter> usercmds_;
    std::optional<EntityTraceFile> entities_;
};

Status run_scenario(const RunArguments& arguments) {
    const Destinations destinations = destinations_for(arguments);
    std::optional<Narrator> narrator;
    if (!arguments.explain.empty()) {
        const auto aside = [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); };
        narrator.emplace(arguments.explain, destinations.explains_aside ? ByteSink(aside) : print);
    }
    const ScenarioSource source = arguments.scenario.open();
    Scenario scenario = source.build();
    const Columns columns = in_place("--columns", [&] { return choose_columns(*scenario.columns, arguments.columns); });
    scenario.wants_details |= needs_details(columns);
    if (arguments.check && scenario.expectations.empty())
        throw Error(display_name(arguments.scenario.file) + ": --check: nothing to check; give it an expect list");
    RunOutputs outputs(arguments, source, scenario, columns, destinations.has_rows);
    warn(scenario.warnings);
    warn_of_idle_options(arguments, destinations.has_rows);

    Run run(scenario);
    const auto advance = [&] {
        if (!narrator) return run.advance();
        return (outputs.needs_every_row() || !narrator->is_done(run)) && narrator->advance(run);
    };
    do {
        outputs.add(run);
    } while (advance());

    const Summary summary = outputs.finish(run);
    for (const std::string& warning : summary.warnings) warn_of(display_name(arguments.scenario.file) + ": " + warning);
    if (!arguments.check) return Status::success;
    warn(cut_short_warnings(source, scenario, summary.mishaps));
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
            {"--columns", "LIST", "Write only these columns, such as frame,x,y,z or the optional speed_lost",
             &arguments->columns},
            {"--every", "N", "Write only the rows whose frame is a multiple of N", Count{&arguments->every, 1}},
            {"--explain", "FIRST:LAST", "Print what each stage of these frames did, in place of the rows",
             &arguments->explain},
            {"--emit-usercmds", "FILE",
             "Also write the run as a scenario of plain segments, or as a script such as run.hltas",
             &arguments->usercmds},
            {"--entity-trace", "FILE", "Also write a row for each entity of the map that moved in a frame",
             &arguments->entity_trace},
        },
        [arguments] { return run_scenario(*arguments); },
    };
}

}  // namespace pmsim::cli
