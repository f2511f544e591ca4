#include <memory>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/output/output.hpp"
#include "formats/recording/recording.hpp"
#include "formats/text/files.hpp"
#include "formats/text/paths.hpp"
#include "scenario/writers/recorded_scenario.hpp"

namespace pmsim::cli {
namespace {

struct ImportArguments {
    std::string file;
    std::string scenario;
    std::string map;
    std::string records;
    OutputOptions trace;
};

RecordRange parse_record_range(const std::string& text) {
    if (text.empty()) return {};
    const std::string fault = "--records: expected FIRST:LAST, such as 64:225 or 64:, found " + in_quotes(text);
    const auto bound = [&](std::string_view digits) -> std::optional<std::uint64_t> {
        if (digits.empty()) return std::nullopt;
        if (const std::optional<std::uint64_t> value = parse_whole(digits)) return value;
        throw Error(fault);
    };
    const std::vector<std::string_view> parts = split(text, ':');
    if (parts.size() != 2) throw Error(fault);
    return {bound(trimmed(parts[0])), bound(trimmed(parts[1]))};
}

/// Also loads the scenario, so that a bad map is refused here and a start inside a wall is told.
std::string checked_scenario(const Recording& recording, const ImportArguments& arguments, const std::string& path) {
    const std::string text = recorded_scenario(recording, "");
    std::vector<Override> world;
    if (!arguments.map.empty()) world.push_back({"map", arguments.map});
    std::vector<std::string> warnings = ScenarioSource(arguments.file, text, world).build().warnings;

    const std::string& name = recording.map_name;
    if (arguments.map.empty()) {
        warnings.push_back(fmt::format("the scenario has no world; give --map {}.bsp, or add brushes to it",
                                       name.empty() ? "FILE" : name));
    } else if (!name.empty() && !equal_ignoring_case(std::filesystem::path(arguments.map).stem().string(), name)) {
        warnings.push_back(fmt::format("{}: the demo was made on {}", arguments.map, in_quotes(name)));
    }
    warn(warnings);
    const bool is_relative = !arguments.map.empty() && std::filesystem::path(arguments.map).is_relative();
    return recorded_scenario(recording, is_relative ? path_as_named_in(path, arguments.map) : arguments.map);
}

Status import_states(const Recording& recording, const ImportArguments& arguments) {
    const std::string reason = display_name(arguments.file) + ": a ground-truth file has no input, so no scenario";
    if (!arguments.scenario.empty() && arguments.trace.path.empty()) throw Error(reason + "; give --trace FILE");
    if (!arguments.scenario.empty() || !arguments.map.empty()) warn_of(reason + " is written");
    Output trace(arguments.trace.path, std::array{arguments.file, arguments.map});
    write_recorded_trace(recording, trace.sink(), arguments.trace.format());
    trace.commit();
    return Status::success;
}

Status import_recording(const ImportArguments& arguments) {
    const RecordRange range = parse_record_range(arguments.records);
    const Format format = arguments.trace.format();
    const Recording recording = parse_recording(read_bytes(arguments.file), arguments.file, range);
    if (recording.steps.empty()) return import_states(recording, arguments);

    const std::string path = arguments.scenario.empty() ? "-" : arguments.scenario;
    if (!arguments.trace.path.empty() && is_same_file(path, arguments.trace.path))
        throw Error("the scenario and the trace need a place each; give -o and --trace different files");
    const std::array inputs{arguments.file, arguments.map};
    Output scenario(path, inputs);
    std::optional<Output> trace;
    if (!arguments.trace.path.empty()) trace.emplace(arguments.trace.path, inputs);

    const std::string text = checked_scenario(recording, arguments, path);
    warn(recording.warnings);
    scenario.write(text);
    if (trace) write_recorded_trace(recording, trace->sink(), format);
    if (trace) trace->commit();
    scenario.commit();
    return Status::success;
}

}  // namespace

Subcommand import_command() {
    const auto arguments = std::make_shared<ImportArguments>();
    return {
        "import",
        "Turn a recording of the real game into a scenario and a trace",
        "pmsim import run.dem --map c1a0.bsp --records 64:225 -o run.json --trace recorded.csv",
        {
            {"FILE", "", "A Half-Life demo, a Bunnymod XT log or a ground-truth file; - is standard input",
             &arguments->file, true},
            {"-o,--output", "SCENARIO", "Write the scenario here, not to standard output", &arguments->scenario},
            {"--map", "FILE", "The .bsp or .map that it was played on", &arguments->map},
            {"--records", "A:B", "Start from the state of record A and stop after B, counted from 0",
             &arguments->records},
            {"--trace", "FILE", "Write the recorded states here, ready for diff", &arguments->trace.path},
            {"--format", "csv|json|jsonl", "Of the trace. Default: the extension of --trace, else csv",
             &arguments->trace.format_name},
        },
        [arguments] { return import_recording(*arguments); },
    };
}

}  // namespace pmsim::cli
