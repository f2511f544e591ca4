#include "search/route/route.hpp"

#include <memory>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "cli/found_output.hpp"
#include "cli/interrupt.hpp"
#include "cli/messages.hpp"
#include "core/in_place.hpp"
#include "core/text.hpp"
#include "formats/text/files.hpp"
#include "formats/text/json.hpp"
#include "search/goal/goal.hpp"

namespace pmsim::cli {
namespace {

struct RouteArguments {
    ExploreArguments search;
    std::string to;
    std::string output;
};

RouteResult route_with_progress(const Subject& subject, const Expression& goal) {
    Progress progress("frames", subject.options.budget);
    defer_interrupt();
    return find_route(subject.scenario, goal, subject.options, [&](std::uint64_t frames, std::optional<double> best) {
        progress.update(frames, best ? fmt::format("best {:.3f} s", *best) : "no route yet");
        return !was_interrupted();
    });
}

Finding finding_of(const RouteResult& result, const Expression& goal) {
    const Frame& last = result.last_row;
    if (result.is_found)
        return {result.plan, last.number, fmt::format("A route to {}, in {:.6g} s", goal.text(), last.time),
                goal.text()};
    return {result.plan, last.number,
            fmt::format("Not a route: the closest attempt at {}. This does not prove that there is none", goal.text())};
}

void report_on(const RouteResult& result, const Subject& subject, const Expression& goal) {
    const Frame& last = result.last_row;
    if (result.is_found && result.is_own_input && last.number > 0)
        warn_of("the scenario's own input already meets --to; " + subject.advice_to_drop_input());
    if (result.is_found) return;
    if (!result.could_begin) return report(subject.why_nothing_was_searched());
    subject.report_start(result.first_frame);
    const std::string how = result.miss ? "missed by " + to_text(narrow(*result.miss)) : "ended";
    report(
        fmt::format("found no route to {}; the closest attempt {} at frame {}, at {}; "
                    "this does not prove that there is none",
                    in_quotes(goal.text()), how, last.number, json_vector(last.origin)));
}

Status route_scenario(const RouteArguments& arguments) {
    if (has_extension(arguments.output, ".csv") || has_extension(arguments.output, ".jsonl"))
        throw Error("-o: expected a scenario (.json) or a script (.hltas), found " + in_quotes(arguments.output));
    const Subject subject = arguments.search.open(has_extension(arguments.output, ".hltas"));
    const Expression goal = in_place("--to", [&] { return goal_expression(subject.scenario, arguments.to); });
    PlanOutput output(arguments.output, subject.source, subject.scenario, subject.inputs, std::nullopt);
    const RouteResult result =
        in_place(display_name(subject.source.file()), [&] { return route_with_progress(subject, goal); });
    write_finding(output, subject, finding_of(result, goal));

    const std::string figures = json_line({{"found", std::uint64_t{result.is_found ? 1U : 0U}},
                                           {"time", result.is_found ? Cell(result.last_row.time) : Cell()},
                                           {"miss", result.miss ? Cell(narrow(*result.miss)) : Cell()},
                                           {"frames", result.frames}});
    arguments.output == "-" ? report(trimmed(figures)) : print(figures);
    report_on(result, subject, goal);
    if (was_interrupted()) return Status::interrupted;
    return result.is_found ? Status::success : Status::failed;
}

}  // namespace

Subcommand route_command() {
    const auto arguments = std::make_shared<RouteArguments>();
    return {
        "route",
        "Search for the fastest way to a goal, with no input to start from",
        "pmsim route scenarios/courses/lift.map --to \"inside('finish')\" --budget 1000000 -o route.json",
        arguments->search.options_around(
            {{"--to", "EXPR",
              "The goal, which is an expression that must become true, such as --to \"inside('finish')\"",
              &arguments->to, true}},
            {{"-o,--output", "FILE", "Write the route here, as a scenario or an .hltas script", &arguments->output}}),
        [arguments] { return route_scenario(*arguments); },
    };
}

}  // namespace pmsim::cli
