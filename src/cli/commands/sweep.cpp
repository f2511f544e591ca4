#include <algorithm>
#include <filesystem>
#include <memory>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "cli/vary_options.hpp"
#include "core/in_place.hpp"
#include "formats/output/output.hpp"
#include "sweep/runner/survey.hpp"
#include "sweep/runner/sweeper.hpp"

namespace pmsim::cli {
namespace {

struct SweepArguments {
    ScenarioOptions scenario;
    VaryOptions vary;
    OutputOptions output;
    Sweeper::Choices choices;
    std::string shard = "1/1";
    std::string traces;
    bool resume = false;
};

Sweeper::Choices checked_choices(const SweepArguments& arguments) {
    Sweeper::Choices choices = arguments.choices;
    choices.format = arguments.output.format();
    choices.shard = in_place("--shard", [&] { return parse_shard(arguments.shard); });
    if (choices.observe && (choices.check || !arguments.scenario.measures.empty()))
        throw Error("--observe: its rows hold no measures or expectations, so leave out --measure and --check");
    if (!choices.columns.empty() && (arguments.resume || arguments.shard != SweepArguments().shard))
        throw Error("--columns: merge and --resume need every column, so leave it out with --shard and --resume");
    if (!arguments.resume) return choices;
    const std::string& path = arguments.output.path;
    std::error_code unknown;
    if (is_standard_output(path) || std::filesystem::is_other(path, unknown))
        throw Error("--resume: expected -o with the file to go on from");
    if (choices.format == Format::json) throw Error("--resume: expected a CSV or JSON Lines file, not JSON");
    return choices;
}

Status sweep_status(const SweepTally& tally, bool check) {
    const bool fails = check && tally.failed > 0;
    if (fails) report(fmt::format("an expectation fails in {} of {} combinations", tally.failed, tally.done));
    const std::uint64_t unchecked = check ? tally.done - tally.bad - tally.failed - tally.passed : 0;
    if (unchecked > 0)
        report(fmt::format("--check: nothing is expected in {} of {} combinations", unchecked, tally.done));
    if (tally.bad > 0) report(bad_combinations_line(tally));
    if (unchecked > 0 || tally.bad > 0) return Status::bad_input;
    return fails ? Status::failed : Status::success;
}

Status sweep_scenario(const SweepArguments& arguments) {
    const Sweeper::Choices choices = checked_choices(arguments);
    const ScenarioSource source = arguments.scenario.open();
    const Grid grid = arguments.vary.grid(source, choices.observe);
    const std::vector<std::string> inputs = survey_inputs(source, grid);
    Sweeper sweeper(source, grid, choices);
    if (choices.check && std::ranges::count(sweeper.layout().columns, "passed") == 0)
        throw Error(display_name(source.file()) + ": --check: nothing to check; give it an expect list");

    const std::string& path = arguments.output.path;
    std::optional<TraceFolder> traces;
    if (!arguments.traces.empty()) {
        std::vector<std::string> kept_files = inputs;
        kept_files.push_back(path);
        traces.emplace(arguments.traces, choices.format, grid.size(), std::move(kept_files));
    }
    Output output(path, inputs, Output::Mode::append);
    const ResumePoint start = arguments.resume ? sweeper.resume_point(path) : ResumePoint{};
    if (traces) traces->claim(sweeper.fingerprint());
    output.cut_to(start.size);

    LineWriter writer(output.sink(), sweeper.written_layout(), start.size > 0);
    if (start.renewed_lines) for_each_block(start.renewed_lines, output.sink());
    if (traces) sweeper.restore_traces(*traces, start.tally.done);
    Progress progress("combinations", choices.shard.size(grid.size()));
    const Sweeper::Listener listener{warn_of, report, [&](std::uint64_t done) { progress.update(done); }};
    const SweepTally tally = sweeper.write_rest(writer, start.tally, traces ? &*traces : nullptr, listener);
    writer.finish();
    output.commit();
    return sweep_status(tally, choices.check);
}

}  // namespace

Subcommand sweep_command() {
    const auto arguments = std::make_shared<SweepArguments>();
    return {
        "sweep",
        "Run every combination of some settings and write a summary row for each",
        "pmsim sweep scenarios/bunnyhop.json --vary fps_max=20:1000:10 -o rates.csv",
        {
            arguments->scenario.file_option(),
            arguments->vary.option(true),
            arguments->scenario.set_option(),
            arguments->scenario.measure_option(),
            arguments->output.path_option(),
            arguments->output.format_option(),
            {"--columns", "LIST", "Write only these columns, such as fps_max,speed", &arguments->choices.columns},
            jobs_option(arguments->choices.jobs),
            {"--shard", "I/N", "Run only the combinations I, I + N, I + 2N and so on", &arguments->shard},
            {"--resume", "", "Go on from an interrupted CSV or JSON Lines -o file", &arguments->resume},
            {"--traces", "DIR", "Keep each combination's trace here, under its number", &arguments->traces},
            {"--check", "", "Exit with status 1 if an expectation fails", &arguments->choices.check},
            {"--observe", "", "Write the observer's summary, a row for each of network.methods",
             &arguments->choices.observe},
        },
        [arguments] { return sweep_scenario(*arguments); },
    };
}

}  // namespace pmsim::cli
