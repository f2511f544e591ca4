#include "cli/explore_options.hpp"

#include <fmt/format.h>

#include "pmsim/sim/run.hpp"

#include "cli/messages.hpp"
#include "core/in_place.hpp"
#include "formats/text/files.hpp"
#include "input/segment_plan.hpp"
#include "scenario/writers/usercmds_writer.hpp"
#include "search/explore/given_input.hpp"
#include "search/goal/goal.hpp"

namespace pmsim::cli {
namespace {

/// Nothing can be added to key events, so they become the plain segments that play the same.
std::shared_ptr<const InputPlan> as_plain_segments(const ScenarioSource& source, const Scenario& scenario) {
    std::string text;
    UsercmdsWriter writer([&](std::string_view bytes) { text += bytes; }, source, scenario, source.file());
    for (Run run(scenario); run.advance();) writer.write(run.command(), run.frame());
    writer.finish();
    return ScenarioSource(source.file(), text, {}).build().input;
}

}  // namespace

std::string Subject::why_nothing_was_searched() const {
    return "nothing was searched, since the player dies or falls out, or the run stops, within the scenario's own "
           "input; " +
           std::string(scenario.stop ? "--set stop=null lets it go on, and " : "") + advice_to_drop_input();
}

void Subject::report_start(std::uint64_t frame) const {
    if (frame > 1)
        report(fmt::format("the search began at frame {}, where the scenario's own input ends; {}", frame,
                           advice_to_drop_input()));
}

std::vector<Option> ExploreArguments::options_around(std::vector<Option> own, const std::vector<Option>& last) {
    constexpr std::uint64_t most_frames = 1'000'000'000'000;
    own.insert(own.begin(), scenario.file_option());
    own.insert(own.end(),
               {
                   {"--avoid", "EXPR", "An expression that must never be true, such as --avoid teleport", &avoid},
                   style_option(style),
                   {"--budget", "N", fmt::format("Frames to simulate in all; default {}", numbers.budget),
                    Count{&numbers.budget, 1, most_frames}},
                   seed_option(numbers.seed),
                   scenario.set_option(),
                   jobs_option(numbers.jobs),
               });
    own.insert(own.end(), last.begin(), last.end());
    return own;
}

Subject ExploreArguments::open(bool as_script) const {
    Subject subject{.source = ScenarioSource(scenario.file, scenario.overrides()), .options = numbers};
    subject.options.style = choice_named<Style>("--style", style_names, style);
    Scenario& built = subject.scenario = subject.source.build();
    warn(built.warnings);
    subject.inputs = scenario.inputs(built);
    in_place(display_name(subject.source.file()), [&] {
        const bool is_script = dynamic_cast<const ScriptPlan*>(built.input.get()) != nullptr;
        subject.input_key = is_script ? "hltas" : "usercmds";
        if (!is_script && dynamic_cast<const SegmentPlan*>(built.input.get()) == nullptr) {
            subject.input_key = "inputs";
            built.input = as_plain_segments(subject.source, built);
        }
        if (is_script || as_script) built = search::with_open_script(built);
    });
    if (!avoid.empty()) subject.options.avoid = in_place("--avoid", [&] { return goal_expression(built, avoid); });
    return subject;
}

}  // namespace pmsim::cli
