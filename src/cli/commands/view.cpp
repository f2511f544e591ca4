#include "view/view.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "analysis/motion/opening.hpp"
#include "analysis/motion/stage.hpp"
#include "cli/common_options.hpp"
#include "cli/embedded.hpp"
#include "cli/messages.hpp"
#include "cli/vary_options.hpp"
#include "core/text.hpp"
#include "formats/map/source/file.hpp"
#include "formats/output/output.hpp"
#include "formats/recording/recording.hpp"
#include "scenario/map/map.hpp"
#include "scenario/start_warnings.hpp"
#include "sweep/table/spool.hpp"

namespace pmsim::cli {
namespace {

struct ViewArguments {
    std::vector<std::string> files;
    std::string output;
    ScenarioOptions scenario;
    VaryOptions vary;
    std::vector<std::string> plots;
};

/// Only the file's name where that tells it apart, since a page is passed on to people who lack the folders.
std::string input_label(const std::string& file, const std::vector<std::string>& all) {
    const auto name_of = [](const std::string& path) { return std::filesystem::path(path).filename(); };
    return display_name(std::ranges::count(all, name_of(file), name_of) > 1 ? file : name_of(file).string());
}

void add_variations(const ViewArguments& arguments, const ScenarioSource& source, const std::string& label,
                    ViewRequest& request) {
    const Grid grid = arguments.vary.grid(source);
    if (grid.size() > limits::runs_in_view)
        throw Error(fmt::format("--vary: {} runs are past the limit of {} in one view; view the output of pmsim sweep",
                                grid.size(), limits::runs_in_view));
    for (std::uint64_t combination = 1; combination <= grid.size(); ++combination) {
        std::string name = grid.axes().empty() ? label : grid.label(combination);
        if (!grid.axes().empty() && arguments.files.size() > 1) name = label + ", " + name;
        Scenario scenario = source.build(grid.overrides(combination));
        if (!scenario.has_input && grid.size() > 1)
            throw Error("--vary: " + label + " has no input, so there are no runs to overlay");
        scenario.wants_details |= std::ranges::any_of(request.plots, [](const std::string& plot) {
            return find_column(optional_columns(), lower_case(plot)) != nullptr;
        });
        request.inputs.push_back({name, std::move(scenario)});
    }
}

/// What the game had, which needs no replay. The settings can give it a map.
ViewInput states_of(Recording recording, const std::string& file, const std::string& label,
                    const std::vector<Override>& settings) {
    std::string trace;
    forget_frame_lengths(recording);
    recording.columns.emplace_back("speed");
    write_recorded_trace(recording, [&](std::string_view bytes) { trace += bytes; }, Format::json);
    const Rereadable bytes = [trace] { return bytes_of(trace); };
    return {label, TableReader(bytes(), display_name(file)), bytes, stage_for(recording, file, settings)};
}

/// A map that is only to be looked at needs no start position, and any engine that opens it will do.
std::vector<Override> settings_for_map(const std::string& file, const std::vector<Override>& settings) {
    const auto sets = [&](std::string_view path) {
        return std::ranges::any_of(settings,
                                   [&](const Override& change) { return lower_case(change.path).starts_with(path); });
    };
    if (sets("usercmds") || sets("hltas") || sets("inputs")) return settings;
    std::vector<Override> all;
    if (std::ranges::count(load_sites(file), "start", &Site::role) == 0) all.push_back({"player.origin", "[0,0,0]"});
    const auto opens_source = [](const EngineInfo& engine) { return engine.can.compiled_maps == CompiledMaps::source; };
    if (maps::vbsp::has_signature(start_of(open_bytes(file), 4)))
        all.push_back({"engine", std::string(std::ranges::find_if(engines(), opens_source)->name)});
    all.insert(all.end(), settings.begin(), settings.end());
    return all;
}

/// With several inputs, a table is read again to be compared, and `reread` is set for that.
OpenedRun open_view_input(const std::string& file, const std::vector<Override>& settings, bool is_alone,
                          Rereadable& reread) {
    if (is_map_file(file)) return open_run(file, settings_for_map(file, settings));
    if (is_alone || has_extension(file, ".hltas")) return open_run(file, settings);
    Spool spool;
    reread = rereadable(file, spool);
    return open_run(file, reread(), settings);
}

ViewRequest open_view_inputs(const ViewArguments& arguments) {
    if (std::ranges::count(arguments.files, "-") > 1) throw Error("only one input can be standard input");
    ViewRequest request{.settings = arguments.scenario.overrides()};
    for (const std::string& list : arguments.plots) {
        for (const std::string_view name : split(list, ',')) request.plots.emplace_back(trimmed(name));
    }
    bool has_scenario = false;
    bool has_demo = false;
    for (const std::string& file : arguments.files) {
        const std::string label = input_label(file, arguments.files);
        Rereadable reread;
        OpenedRun opened = open_view_input(file, request.settings, arguments.files.size() == 1, reread);
        if (auto* source = std::get_if<ScenarioSource>(&opened)) {
            add_variations(arguments, std::move(*source).requiring_input(false), label, request);
            has_scenario = true;
        } else if (auto* recording = std::get_if<Recording>(&opened)) {
            request.inputs.push_back(states_of(std::move(*recording), file, label, request.settings));
            has_demo = true;
        } else {
            request.inputs.push_back({label, std::get<TableReader>(std::move(opened)), reread});
        }
    }
    const bool needs_scenario = !arguments.vary.lists.empty() || (!request.settings.empty() && !has_demo);
    if (needs_scenario && !has_scenario) throw Error("--set and --vary change a scenario, and no input is one");
    return request;
}

/// Where the player would start does not matter to a world by itself.
std::vector<std::string> warnings_of(const Scenario& scenario) {
    std::vector<std::string> warnings = scenario.warnings;
    std::erase_if(warnings, [&](const std::string& warning) {
        return !scenario.has_input &&
               std::ranges::any_of(start_warnings, [&](std::string_view end) { return warning.ends_with(end); });
    });
    return warnings;
}

Status write_view(const ViewArguments& arguments) {
    const std::filesystem::path path = arguments.output;
    const bool is_picture = has_extension(path, ".svg");
    if (!is_picture && path.has_extension() && !has_extension(path, ".html") && !has_extension(path, ".htm"))
        throw Error("-o: expected a file that ends in .html or .svg, found " + in_quotes(arguments.output));

    ViewRequest request = open_view_inputs(arguments);
    std::vector<std::string> files = arguments.files;
    for (const ViewInput& input : request.inputs) {
        if (const auto* scenario = std::get_if<Scenario>(&input.content)) {
            warn(warnings_of(*scenario));
            files.insert(files.end(), scenario->files.begin(), scenario->files.end());
        }
        if (input.backdrop) files.insert(files.end(), input.backdrop->files.begin(), input.backdrop->files.end());
    }
    Output output(arguments.output, files);
    const std::string_view page = std::ranges::find(viewer_files(), "page.html", &EmbeddedFile::path)->text;
    output.write(is_picture ? view_as_svg(std::move(request)) : view_as_html(std::move(request), page));
    output.commit();
    return Status::success;
}

}  // namespace

Subcommand view_command() {
    const auto arguments = std::make_shared<ViewArguments>();
    return {
        "view",
        "Draw a map, runs, a sweep or reach's output, as an offline HTML page or an SVG picture",
        "pmsim view scenarios/bunnyhop.json --vary fps_max=20,100,1000 -o bunnyhop.html",
        {
            {"INPUT", "",
             "A map, a scenario, a trace, a recording, or the output of sweep, observe or reach; several are overlaid",
             &arguments->files, true},
            {"-o,--output", "FILE", "A page (.html, or - for standard output) or a still picture (.svg)",
             &arguments->output, true},
            arguments->scenario.set_option(),
            arguments->vary.option(),
            {"--plot", "COLUMN", "Chart this column first, or this result of a sweep", &arguments->plots},
        },
        [arguments] { return write_view(*arguments); },
    };
}

}  // namespace pmsim::cli
