#include "sweep/solve/solve.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "core/text.hpp"
#include "formats/output/output.hpp"
#include "scenario/network/network.hpp"
#include "sweep/solve/condition.hpp"
#include "sweep/solve/observed_condition.hpp"

namespace pmsim::cli {
namespace {

struct SolveArguments {
    ScenarioOptions scenario;
    OutputOptions output;
    std::string vary;
    std::string where;
    SolveRange range;
    std::uint64_t samples = 0;  ///< 0 if it is not given.
    std::uint64_t jobs = 0;
    bool observe = false;
};

SolveRange range_to_solve(const SolveArguments& arguments, const Override& vary, Setting::Kind kind) {
    using enum Setting::Kind;
    SolveRange range = arguments.range;
    if (arguments.samples > 0) range.samples = arguments.samples;
    const std::vector<std::string_view> ends = split(vary.value, ':');
    const std::optional<double> low = parse_number(trimmed(ends.front()));
    const std::optional<double> high = parse_number(trimmed(ends.back()));
    const auto expect = [&](bool is_met, std::string_view wanted) {
        if (!is_met)
            throw Error(fmt::format("--vary {}: expected {}, found {}", vary.path, wanted, in_quotes(vary.value)));
    };
    if (kind != number && kind != whole && kind != flag && kind != other)
        throw Error(fmt::format("--vary {}: expected the path of a single number", vary.path));
    expect(ends.size() == 2 && low && high && std::isfinite(*high - *low), "two numbers as LOW:HIGH");
    expect(*low < *high, "LOW:HIGH with LOW below HIGH");
    range.whole = range.whole || kind == whole || kind == flag;
    expect(!range.whole || (*low == std::floor(*low) && *high == std::floor(*high)), "whole numbers");
    if (range.precision && *range.precision <= 0)
        throw Error("--precision: expected a number above 0, found " + to_text(*range.precision));
    range.low = *low;
    range.high = *high;
    return range;
}

std::string unsettled_warning(const std::string& path, std::span<const Interval> stretches) {
    constexpr std::size_t most_named = 5;
    std::string places;
    for (const auto& [from, to] : stretches.first(std::min(stretches.size(), most_named)))
        places += fmt::format("{}from {} to {}", places.empty() ? "" : ", ", to_text(from), to_text(to));
    if (stretches.size() > most_named)
        places +=
            fmt::format(" and in {} more places up to {}", stretches.size() - most_named, to_text(stretches.back().to));
    return fmt::format(
        "the answer did not settle for {} {}, where intervals or gaps may be missing; solve a narrower range", path,
        places);
}

/// Shows its progress on a terminal.
auto solved(const SolveRange& range, const Question& question, std::uint64_t jobs) {
    std::optional<Progress> progress;
    const auto show = [&](bool is_bisecting, std::uint64_t done, std::uint64_t total) {
        if (done == 1) progress.emplace(is_bisecting ? "edges" : "samples", total);
        progress->update(done);
    };
    return solve(range, question, jobs, show);
}

/// These two write the intervals, and return whether there are any.
bool solve_runs(const SolveArguments& arguments, const ScenarioSource& source, const std::string& path,
                const SolveRange& range) {
    Condition condition(source, path, range.low, arguments.where, warn_of);
    Output output(arguments.output.path, arguments.scenario.inputs(condition.first_scenario()));
    const auto [intervals, unsettled] = solved(range, condition.question(), arguments.jobs);
    condition.show_remarks();
    if (!unsettled.empty()) warn_of(unsettled_warning(path, unsettled));
    TableWriter table(output.sink(), {arguments.output.format(), {"from", "to"}});
    for (const Interval& interval : intervals) table.row(std::array<Cell, 2>{interval.from, interval.to});
    table.finish();
    output.commit();
    return !intervals.empty();
}

bool solve_observed(const SolveArguments& arguments, const ScenarioSource& source, const std::string& path,
                    const SolveRange& range) {
    ObservedCondition condition(source, path, range.low, arguments.where, warn_of);
    Output output(arguments.output.path, arguments.scenario.inputs(condition.first_scenario()));
    const std::vector<Method>& methods = condition.first_scenario().network->methods;
    std::vector<std::array<Cell, 3>> rows;
    for (std::size_t i = 0; i < methods.size(); ++i) {
        const auto [intervals, unsettled] =
            solved(range, one_by_one([&](double value) { return condition.holds(value, i); }), arguments.jobs);
        if (!unsettled.empty()) warn_of(methods[i].name + ": " + unsettled_warning(path, unsettled));
        for (const Interval& interval : intervals) rows.push_back({interval.from, interval.to, methods[i].name});
    }
    condition.show_remarks();
    TableWriter table(output.sink(), {arguments.output.format(), {"from", "to", "method"}});
    for (const auto& row : rows) table.row(row);
    table.finish();
    output.commit();
    return !rows.empty();
}

Status solve_scenario(const SolveArguments& arguments) {
    static_cast<void>(arguments.output.format());
    const Override vary = split_assignment("--vary", "PATH=LOW:HIGH", arguments.vary);
    const ScenarioSource source = arguments.scenario.open();
    const SolveRange range = range_to_solve(arguments, vary, source.check_path(vary.path, arguments.where));
    if ((arguments.observe ? solve_observed : solve_runs)(arguments, source, vary.path, range)) return Status::success;
    report(fmt::format("{} holds at no sample of {} from {} to {}", in_quotes(arguments.where), vary.path,
                       to_text(range.low), to_text(range.high)));
    return Status::failed;
}

}  // namespace

Subcommand solve_command() {
    const auto arguments = std::make_shared<SolveArguments>();
    return {
        "solve",
        "Find every interval of one number in which a condition holds",
        "pmsim solve scenarios/gap.json --vary params.gap=100:400 --where \"ground == 'far'\"",
        {
            arguments->scenario.file_option(),
            {"--vary", "PATH=LOW:HIGH", "The number to search over", &arguments->vary, true},
            {"--where", "EXPR", "What must hold at the end of the run", &arguments->where, true},
            {"--samples", "N",
             "Try just this many evenly spaced values; by default more are added until no new interval appears",
             Count{&arguments->samples, 2, limits::combinations}},
            {"--precision", "X", "How closely to find each edge; default a millionth of the range",
             &arguments->range.precision},
            {"--whole", "", "Try only whole numbers, as for a param that is a count", &arguments->range.whole},
            {"--observe", "",
             "Test the observer's summary for each of network.methods, as with --where 'max_error < 20'",
             &arguments->observe},
            arguments->scenario.set_option(),
            jobs_option(arguments->jobs),
            arguments->output.path_option(),
            arguments->output.format_option(),
        },
        [arguments] { return solve_scenario(*arguments); },
    };
}

}  // namespace pmsim::cli
