#include "search/reach/reach.hpp"

#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/core/error.hpp"

#include "cli/interrupt.hpp"
#include "cli/messages.hpp"
#include "cli/proof_folder.hpp"
#include "core/in_place.hpp"
#include "core/text.hpp"
#include "formats/output/output.hpp"
#include "formats/table/result_writer.hpp"
#include "formats/text/files.hpp"
#include "formats/text/plain_text.hpp"
#include "search/explore/given_input.hpp"

namespace pmsim::cli {
namespace {

struct ReachArguments {
    ExploreArguments search;
    std::optional<double> cell;
    std::string routes;
    bool check = false;
    OutputOptions output;
};

double cell_size_of(const ReachArguments& arguments, const EngineInfo& engine) {
    const double least = 1 / engine.units_per_length;
    if (arguments.cell && !(*arguments.cell >= least && *arguments.cell <= limits::magnitude)) {
        throw Error(fmt::format("--cell: expected a length from {} to {}, found {}", to_text(least),
                                to_text(limits::magnitude), to_text(*arguments.cell)));
    }
    return arguments.cell.value_or(32 * least);
}

ReachResult reach_with_progress(const Subject& subject, double cell_size) {
    Progress progress("frames", subject.options.budget);
    defer_interrupt();
    return find_reach(subject.scenario, cell_size, subject.options, [&](std::uint64_t frames, std::size_t places) {
        progress.update(frames, fmt::format("{} places", places));
        return !was_interrupted();
    });
}

std::string rounded_point(const Vec3& point, const EngineInfo& engine) {
    const int decimals = engine.units_per_length == 1 ? 0 : 2;
    const auto part = [&](float value) {
        const std::string text = fmt::format("{:.{}f}", value, decimals);
        return parse_number(text) == 0 ? "0" : text;
    };
    return fmt::format("[{}, {}, {}]", part(point.x), part(point.y), part(point.z));
}

void report_names(const std::vector<ReachedName>& names) {
    std::vector<std::string> reached;
    std::vector<std::string> touched;
    std::vector<std::string> missed;
    for (const ReachedName& name : names) {
        if (name.proof) {
            reached.push_back(fmt::format("{} at {:.6g} s", in_quotes(name.name), name.proof->time));
        } else {
            (name.is_touched ? touched : missed).push_back(in_quotes(name.name));
        }
    }
    if (!reached.empty()) report(fmt::format("reached: {}", fmt::join(reached, ", ")));
    if (!touched.empty()) report(fmt::format("not reached on top, but touched: {}", fmt::join(touched, ", ")));
    if (!missed.empty()) report(fmt::format("not reached: {}", fmt::join(missed, ", ")));
}

void report_leaks(const std::vector<Leak>& leaks, const EngineInfo& engine) {
    constexpr std::size_t most_listed = 20;
    if (leaks.empty()) report("found no leak, which does not prove that there is none");
    for (std::size_t i = 0; i < std::min(leaks.size(), most_listed); ++i) {
        const Leak& leak = leaks[i];
        const std::string extent = leak.places == 1 ? "1 place"
                                                    : fmt::format("{} places from {} to {}", leak.places,
                                                                  rounded_point(leak.bounds.mins, engine),
                                                                  rounded_point(leak.bounds.maxs, engine));
        report(fmt::format("leak {}: {}; out at {:.6g} s from {}", i + 1, extent, leak.proof.time,
                           rounded_point(leak.last_stood, engine)));
    }
    if (leaks.size() > most_listed) report("and " + plain_text::counted(leaks.size() - most_listed, "more leak"));
}

void give_account(const ReachResult& result, const EngineInfo& engine) {
    report(plain_text::counted(result.places.size(), "place") + " in " + plain_text::counted(result.frames, "frame"));
    report_names(result.names);
    report_leaks(result.leaks, engine);
    if (result.late_places > result.places.size() / 50 && !was_interrupted()) {
        warn_of(
            fmt::format("{} of the places were found in the last quarter of the search, so a larger --budget would "
                        "likely find more",
                        result.late_places));
    }
}

Status reach_scenario(const ReachArguments& arguments) {
    const Format format = arguments.output.format();
    Subject subject = arguments.search.open(false);
    // A stop on falling is common, and would hide every leak.
    subject.scenario =
        in_place(display_name(subject.source.file()), [&] { return search::without_later_stop(subject.scenario); });
    const double cell_size = cell_size_of(arguments, *subject.scenario.engine);
    std::optional<ProofFolder> proofs;
    if (!arguments.routes.empty()) proofs.emplace(arguments.routes, subject);
    Output output(arguments.output.path, subject.inputs);
    const ReachResult result = in_place(display_name(subject.source.file()), [&] {
        ReachResult found = reach_with_progress(subject, cell_size);
        if (!found.could_begin) throw Error(subject.why_nothing_was_searched());
        if (!found.has_moved && !was_interrupted())
            throw Error(
                "nothing was searched, since no move got the player anywhere; expected a start with room to move");
        return found;
    });

    ResultWriter table(output.sink(), format, "places", place_columns());
    for (const ReachedPlace& place : result.places) table.write(place);
    table.finish();
    output.commit();
    if (proofs) proofs->write(result);
    subject.report_start(result.first_frame);
    give_account(result, *subject.scenario.engine);
    if (was_interrupted()) return Status::interrupted;
    return arguments.check && !result.leaks.empty() ? Status::failed : Status::success;
}

}  // namespace

Subcommand reach_command() {
    const auto arguments = std::make_shared<ReachArguments>();
    return {
        "reach",
        "Find every place that the player can get to, and every way out of the world",
        "pmsim reach scenarios/courses/lift.map --budget 1000000 --routes proofs --check -o places.csv",
        arguments->search.options_around(
            {
                {"--cell", "LENGTH",
                 "The side of the cubes that positions are grouped in, such as --cell 64; default 32 units, or a metre",
                 &arguments->cell},
                {"--routes", "DIR",
                 "Write a scenario here that leads to each named shape or entity reached, and to each leak",
                 &arguments->routes},
                {"--check", "", "Exit with 1 if there is a leak", &arguments->check},
            },
            {arguments->output.path_option(), arguments->output.format_option()}),
        [arguments] { return reach_scenario(*arguments); },
    };
}

}  // namespace pmsim::cli
