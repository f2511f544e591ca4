#include "search/optimize/optimize.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "cli/common_options.hpp"
#include "cli/interrupt.hpp"
#include "cli/messages.hpp"
#include "cli/plan_output.hpp"
#include "core/in_place.hpp"
#include "core/text.hpp"
#include "formats/text/files.hpp"

namespace pmsim::cli {
namespace {

struct OptimizeArguments {
    ScenarioOptions scenario;
    std::string maximize;
    std::string minimize;
    std::string where;
    std::string method{search_method_names.front()};
    std::string output;
    SearchOptions search;
};

Goal goal_of(const OptimizeArguments& arguments, const Scenario& scenario) {
    const auto read = [&](std::string_view option, const std::string& text) {
        return in_place(option, [&] { return goal_expression(scenario, text); });
    };
    const bool maximizes = !arguments.maximize.empty();
    Goal goal{maximizes ? read("--maximize", arguments.maximize) : read("--minimize", arguments.minimize), maximizes};
    if (!arguments.where.empty()) goal.where = read("--where", arguments.where);
    return goal;
}

SearchMethod search_method_named(const std::string& name) {
    const auto* found = std::ranges::find(search_method_names, lower_case(name));
    if (found == search_method_names.end())
        throw Error(fmt::format("--method: expected {}, found {}", alternatives(search_method_names), in_quotes(name)));
    return static_cast<SearchMethod>(found - search_method_names.begin());
}

std::string best_so_far(const Cell& best) {
    if (const auto* single = std::get_if<float>(&best)) return "best " + to_text(*single);
    if (const auto* number = std::get_if<double>(&best)) return "best " + to_text(*number);
    return "none meets the goal yet";
}

SearchResult search_with_progress(const Scenario& scenario, const Goal& goal, const SearchOptions& options) {
    Progress progress("evaluations", options.evaluations);
    return optimize(scenario, goal, options, [&](std::uint64_t done, const Cell& best) {
        // Until the input itself has been played there is nothing to save.
        if (done == 0) defer_interrupt();
        progress.update(done, best_so_far(best));
        return !was_interrupted();
    });
}

Status optimize_scenario(const OptimizeArguments& arguments) {
    if (arguments.maximize.empty() == arguments.minimize.empty())
        throw Error("expected one of --maximize EXPR and --minimize EXPR");
    SearchOptions options = arguments.search;
    options.method = search_method_named(arguments.method);
    const ScenarioSource source = arguments.scenario.open();
    const Scenario scenario = source.build();
    warn(scenario.warnings);
    const Goal goal = goal_of(arguments, scenario);
    PlanOutput output(arguments.output, source, scenario, arguments.scenario.inputs(scenario));

    SearchResult result;
    try {
        result = search_with_progress(scenario, goal, options);
    } catch (const Error& error) {
        throw Error(display_name(source.file()) + ": " + error.what());
    }
    warn(result.warnings);
    if (result.plan) output.commit(*result.plan);
    const std::string figures = json_line({{"initial", result.initial},
                                           {"best", result.best},
                                           {"evaluations", result.evaluations},
                                           {"frames", result.plan ? Cell(result.frames) : Cell()}});
    arguments.output == "-" ? report(trimmed(figures)) : print(figures);
    if (!result.plan) {
        const std::string wanted = goal.where ? "meets " + in_quotes(arguments.where) + " and " : "";
        report(fmt::format("found no input that {}gives {} a value", wanted, in_quotes(goal.objective.text())));
    }
    if (was_interrupted()) return Status::interrupted;
    return result.plan ? Status::success : Status::failed;
}

}  // namespace

Subcommand optimize_command() {
    const auto arguments = std::make_shared<OptimizeArguments>();
    SearchOptions& search = arguments->search;
    return {
        "optimize",
        "Search for segments or a script that do better",
        "pmsim optimize scenarios/courses/corners.json --minimize time --where 'y > 1400' -o faster.json",
        {
            arguments->scenario.file_option(),
            {"--maximize", "EXPR", "What to raise, as it stands at the end of the run", &arguments->maximize},
            {"--minimize", "EXPR", "What to lower", &arguments->minimize},
            {"--where", "EXPR", "What must hold at the end of the run", &arguments->where},
            {"--seed", "N", "The same seed gives the same result; default 1", Count{&search.seed}},
            {"--evaluations", "N", "Runs to try; default 20000", Count{&search.evaluations, 0, limits::combinations}},
            {"--max-frames", "N", "How long the run may grow; default twice the input's frames and 1000 more",
             Count{&search.max_frames, 1, limits::frames}},
            {"--method", "population|greedy", "Default population; greedy is a plain hill climb, for comparison",
             &arguments->method},
            arguments->scenario.set_option(),
            jobs_option(search.jobs),
            {"-o,--output", "FILE", "Write the best input here, as a scenario or an .hltas script", &arguments->output},
        },
        [arguments] { return optimize_scenario(*arguments); },
    };
}

}  // namespace pmsim::cli
