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
#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/text/files.hpp"
#include "formats/text/json.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::cli {
namespace {

struct OptimizeArguments {
    ScenarioOptions scenario;
    std::string maximize;
    std::string minimize;
    std::string where;
    std::string method{search_method_names.front()};
    std::string style{style_names.front()};
    std::string lines;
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

/// Either end may be left open, and one number is a range by itself.
LineRange parse_line_range(const std::string& text) {
    const std::vector<std::string_view> ends = split(text, ':');
    const auto end = [](std::string_view digits, std::uint64_t open) {
        return trimmed(digits).empty() ? open : parse_whole(trimmed(digits)).value_or(0);
    };
    const LineRange range{end(ends.front(), 1), end(ends.back(), UINT64_MAX)};
    if (ends.size() > 2 || range.first == 0 || range.last < range.first)
        throw Error("--lines: expected FIRST:LAST, counted from 1, such as 6:7, found " + in_quotes(text));
    return range;
}

std::string account_of(const ClosestMiss& miss, const Goal& goal) {
    const std::string wanted = goal.where ? "meets " + in_quotes(goal.where->text()) + " and " : "";
    std::string how = miss.amount ? "missed by " + to_text(narrow(*miss.amount)) : "ended";
    if (miss.is_out_of_style) how = "was still not one that hands can make, and ended";
    return fmt::format(
        "found no input that {}gives {} a value; the closest {} at frame {}, at {}; "
        "this does not prove that there is none",
        wanted, in_quotes(goal.objective.text()), how, miss.frame, json_vector(miss.origin));
}

Cell miss_cell(const std::optional<ClosestMiss>& miss) {
    if (!miss) return std::uint64_t{0};
    return miss->amount ? Cell(narrow(*miss->amount)) : Cell();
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
    options.method = choice_named<SearchMethod>("--method", search_method_names, arguments.method);
    options.style = choice_named<Style>("--style", style_names, arguments.style);
    if (!arguments.lines.empty()) options.lines = parse_line_range(arguments.lines);
    const ScenarioSource source = arguments.scenario.open();
    const Scenario scenario = source.build();
    warn(scenario.warnings);
    const Goal goal = goal_of(arguments, scenario);
    PlanOutput output(arguments.output, source, scenario, arguments.scenario.inputs(scenario), options.lines);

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
                                           {"frames", result.plan ? Cell(result.frames) : Cell()},
                                           {"miss", miss_cell(result.miss)},
                                           {"simulated", result.frames_simulated}});
    arguments.output == "-" ? report(trimmed(figures)) : print(figures);
    if (result.miss) report(account_of(*result.miss, goal));
    if (was_interrupted()) return Status::interrupted;
    return result.plan ? Status::success : Status::failed;
}

}  // namespace

Subcommand optimize_command() {
    const auto arguments = std::make_shared<OptimizeArguments>();
    SearchOptions& search = arguments->search;
    return {
        "optimize",
        "Edit a scenario's input, or a script, to maximize or minimize an expression",
        "pmsim optimize scenarios/courses/corners.json --minimize time --where 'y > 1400' -o faster.json",
        {
            arguments->scenario.file_option(),
            {"--maximize", "EXPR", "The expression to maximize, evaluated at the end of the run", &arguments->maximize},
            {"--minimize", "EXPR", "The expression to minimize, evaluated at the end of the run", &arguments->minimize},
            {"--where", "EXPR", "What must hold at the end of the run", &arguments->where},
            {"--lines", "FIRST:LAST",
             "Edit only these lines of a script, or top-level segments, counted from 1, such as 6:7",
             &arguments->lines},
            style_option(arguments->style),
            seed_option(search.seed),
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
