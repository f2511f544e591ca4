#include <array>
#include <cstdio>
#include <memory>

#include "pmsim/core/error.hpp"

#include "analysis/replay/check.hpp"
#include "analysis/replay/importing.hpp"
#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/output/output.hpp"
#include "formats/text/files.hpp"
#include "scenario/map/map.hpp"

namespace pmsim::cli {
namespace {

struct ImportArguments {
    std::string file;
    std::string scenario;
    std::string map;
    std::string records;
    std::string script;
    bool check = false;
    ScenarioOptions changes;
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

/// The map, and the other settings. `--set map=FILE` is `--map FILE`.
std::pair<std::string, std::vector<Override>> world_for_import(const ImportArguments& arguments) {
    std::string map = arguments.map;
    std::vector<Override> settings;
    for (Override& setting : arguments.changes.overrides()) {
        if (equal_ignoring_case(setting.path, "map")) {
            map = setting.value;
        } else {
            settings.push_back(std::move(setting));
        }
    }
    return {map, settings};
}

/// The verdict gives way to a scenario or a trace on standard output, by going to standard error.
Status tell_verdict(const replay::Verdict& verdict, const Scenario& scenario, const ImportArguments& arguments) {
    const std::string text = display_name(arguments.file) + ": " + replay::verdict_text(verdict, scenario);
    const auto is_here = [](const std::string& path) { return !path.empty() && is_standard_output(path); };
    if (is_here(arguments.scenario) || is_here(arguments.trace.path)) {
        std::fwrite(text.data(), 1, text.size(), stderr);
    } else {
        print(text);
    }
    return verdict.agrees() ? Status::success : Status::failed;
}

void write_states(const Recording& recording, const ImportArguments& arguments, Output& trace) {
    write_recorded_trace(recording, trace.sink(), arguments.trace.format());
    trace.commit();
}

Status import_with_script(Recording recording, const ImportArguments& arguments) {
    if (recording.kind != Recording::Kind::ground_truth) throw Error("--script: only a ground-truth file needs one");
    if (!arguments.records.empty()) throw Error("--records: a ground-truth file is held to its script whole");
    if (!arguments.scenario.empty()) throw Error("-o: the script is the scenario; give --trace FILE for the states");
    auto [map, settings] = world_for_import(arguments);
    const ScenarioSource source = replay::source_of_ground_truth(recording, arguments.script, map, std::move(settings));
    const Scenario scenario = source.build();
    warn(scenario.warnings);
    const auto verdict = arguments.check ? std::optional(replay::check_replay(recording, source)) : std::nullopt;
    if (!arguments.check || !arguments.trace.path.empty()) {
        std::vector<std::string> inputs = scenario.files;
        inputs.insert(inputs.end(), {arguments.file, arguments.script});
        replay::line_up(recording, scenario);
        Output trace(arguments.trace.path, inputs);
        write_states(recording, arguments, trace);
    }
    return verdict ? tell_verdict(*verdict, scenario, arguments) : Status::success;
}

Status import_states(const Recording& recording, const ImportArguments& arguments) {
    const bool is_demo = recording.kind == Recording::Kind::demo;
    const std::string reason = display_name(arguments.file) + ": " + recording.why_no_steps;
    if (arguments.check) throw Error(reason + (is_demo ? "" : "; give the one that made it with --script FILE"));
    if (arguments.trace.path.empty() && (is_demo || !arguments.scenario.empty()))
        throw Error(reason + "; give --trace FILE for its states");
    Output trace(arguments.trace.path, std::array{arguments.file, arguments.map});
    if (is_demo || !arguments.scenario.empty() || !arguments.map.empty() || !arguments.changes.settings.empty())
        warn_of(reason + "; only its states are written");
    write_states(recording, arguments, trace);
    return Status::success;
}

Status import_commands(Recording recording, const ImportArguments& arguments) {
    const std::string path = arguments.scenario.empty() && !arguments.check ? "-" : arguments.scenario;
    if (!path.empty() && !arguments.trace.path.empty() && is_same_file(path, arguments.trace.path))
        throw Error("the scenario and the trace need a place each; give -o and --trace different files");
    auto [map, settings] = world_for_import(arguments);
    map = map_for(recording.map_name, map).string();
    const std::vector inputs{arguments.file, map};
    std::optional<Output> scenario;
    if (!path.empty()) scenario.emplace(path, inputs);
    std::optional<Output> trace;
    if (!arguments.trace.path.empty()) trace.emplace(arguments.trace.path, inputs);

    replay::ImportedRecording imported(recording, arguments.file, map, settings);
    std::optional<replay::Verdict> verdict;
    if (arguments.check) verdict = replay::check_replay(imported.recording(), imported.source());
    if (verdict && verdict->fitting) {
        // What the map does by itself, and so need not be taken from the recording, depends on how far the replay
        // holds.
        settings.push_back(*verdict->fitting);
        imported = {std::move(recording), arguments.file, map, std::move(settings)};
        verdict->agreement = replay::compare_with(imported.recording(), imported.source().build());
    }
    warn(imported.warnings());
    const std::size_t last_listed = verdict && !verdict->agrees() ? verdict->agreement.record : SIZE_MAX;
    for (const std::string& line : imported.outside_events(last_listed)) report(line);

    if (scenario) scenario->write(imported.text(path));
    if (trace) write_states(imported.recording(), arguments, *trace);
    if (scenario) scenario->commit();
    return verdict ? tell_verdict(*verdict, imported.source().build(), arguments) : Status::success;
}

Status import_recording(const ImportArguments& arguments) {
    const RecordRange range = parse_record_range(arguments.records);
    static_cast<void>(arguments.trace.format());
    Recording recording = parse_recording(read_bytes(arguments.file), arguments.file, range);
    if (!arguments.script.empty()) return import_with_script(std::move(recording), arguments);
    return recording.steps.empty() ? import_states(recording, arguments)
                                   : import_commands(std::move(recording), arguments);
}

}  // namespace

Subcommand import_command() {
    const auto arguments = std::make_shared<ImportArguments>();
    return {
        "import",
        "Turn a recording of the real game into a scenario and a trace, or check that it replays",
        "pmsim import run.dem --map c1a0.bsp --records 64:225 --check -o run.json --trace recorded.csv",
        {
            {"FILE", "", "A Half-Life demo, a Bunnymod XT log or a ground-truth file; - is standard input",
             &arguments->file, true},
            {"-o,--output", "SCENARIO", "Write the scenario here. Default: standard output, or none with --check",
             &arguments->scenario},
            {"--map", "FILE", "The .bsp or .map that it was played on, or a folder of maps, such as valve/maps",
             &arguments->map},
            {"--records", "A:B", "Start from the state of record A and stop after B, counted from 0",
             &arguments->records},
            {"--check", "", "Replay it and report how far it agrees; exit with status 1 if it diverges",
             &arguments->check},
            arguments->changes.set_option(),
            {"--script", "FILE", "The .hltas script or the scenario that made a ground-truth file", &arguments->script},
            {"--trace", "FILE", "Write the recorded states here, ready for diff", &arguments->trace.path},
            {"--format", "csv|json|jsonl", "The format of --trace. Default: its extension, else csv",
             &arguments->trace.format_name},
        },
        [arguments] { return import_recording(*arguments); },
    };
}

}  // namespace pmsim::cli
