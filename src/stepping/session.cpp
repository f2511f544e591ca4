#include "stepping/session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "pmsim/core/error.hpp"

#include "core/in_place.hpp"
#include "core/text.hpp"
#include "input/controls.hpp"
#include "stepping/own_input.hpp"

namespace pmsim {
namespace {

/// Plays a plan's steps on a run, and gathers their events.
class PlanPlayer {
public:
    PlanPlayer(Run& run, const InterruptCheck& check) : run_(run), check_(check) {}

    Events play(const SegmentPlan& plan, std::uint32_t line) && {
        run_.set_line(line);
        play_list(plan.steps().begin(), plan.steps().end());
        return events_;
    }

private:
    using Step = std::vector<SegmentStep>::const_iterator;

    /// Returns the `RepeatEnd` that closes the list, or `end`.
    Step play_list(Step step, Step end) {
        for (; step != end && !std::holds_alternative<RepeatEnd>(*step); ++step) {
            if (const auto* segment = std::get_if<Segment>(&*step)) {
                play_segment(*segment);
                continue;
            }
            const auto first = step + 1;
            for (std::uint64_t left = std::get<RepeatStart>(*step).times; left > 0; --left) {
                step = play_list(first, end);
                if (run_.has_stopped()) break;
            }
        }
        return step;
    }

    void play_segment(const Segment& segment) {
        check_now_and_then(check_, ++rounds_);
        run_.play(segment, [this](const Frame& row) {
            events_.add(row.events);
            check_now_and_then(check_, ++rounds_);
        });
    }

    Run& run_;
    const InterruptCheck& check_;
    Events events_;
    std::uint64_t rounds_ = 0;
};

bool has_formulas(const SegmentStep& step) {
    const auto* segment = std::get_if<Segment>(&step);
    return segment != nullptr && segment->first_effects && segment->first_effects->formulas;
}

}  // namespace

Session::Session(Scenario scenario, const InterruptCheck& check)
    : scenario_(std::make_shared<const Scenario>(std::move(scenario))),
      last_own_line_(last_own_line(*scenario_)),
      run_(*scenario_) {
    play_own_input(run_, check, [this](const Frame& row) { events_ = row.events; });
    start_ = saved();
}

Frame Session::row() const {
    Frame row = run_.frame();
    row.events = events_;
    return row;
}

std::vector<std::string> Session::play(const Json& segment, const std::string& name, const InterruptCheck& check) {
    GivenSegment given = read_given_segment(segment, name, *scenario_);
    if (has_stopped()) given.warnings.push_back(stopped_warning(run_.frame()));
    run_.save(before_segment_);
    try {
        in_place(name, [&] {
            given.plan->check_length(scenario_->setup);
            if (lacks_past_for(given)) run_ = replayed_for(given, check);
            if (given.wants_details) run_.keep_details();
            events_ = PlanPlayer(run_, check).play(*given.plan, line_after(history_.size()));
        });
    } catch (...) {
        // A frame that was left half done may have spoilt more than a snapshot holds.
        run_ = Run(*scenario_);
        run_.restore(before_segment_);
        throw;
    }
    history_.add(std::move(given.plan));
    return std::move(given.warnings);
}

std::vector<std::string> Session::play_text(std::string_view segment, const std::string& name,
                                            const InterruptCheck& check) {
    return play(parse_json_line(segment, name), name, check);
}

std::uint32_t Session::line_after(std::size_t segments) const {
    return static_cast<std::uint32_t>(last_own_line_ + segments + 1);
}

/// A run keeps only what it has been asked about, and a segment may ask for more: `count(jump)`, say.
bool Session::lacks_past_for(const GivenSegment& segment) {
    if (!run_.controls().follows(segment.plan->lookback())) return true;
    return segment.wants_details && !run_.frame().details && std::ranges::any_of(segment.plan->steps(), has_formulas);
}

Run Session::replayed_for(const GivenSegment& segment, const InterruptCheck& check) {
    if (!history_.is_whole()) {
        throw Error(fmt::format("expected no new question about earlier rows, which are kept for only {} segments",
                                History::most_kept));
    }
    Scenario scenario = *scenario_;
    scenario.wants_details = segment.wants_details || run_.frame().details;
    Run run(scenario);
    run.controls().follow(run_.controls().lookback().joined_with(segment.plan->lookback()));
    run.controls().see(run.frame());
    play_own_input(run, check, [](const Frame&) {});
    std::size_t played = 0;
    for (const SegmentPlan* plan : history_.segments()) {
        check_now_and_then(check, played);
        PlanPlayer(run, check).play(*plan, line_after(played++));
    }
    return run;
}

std::shared_ptr<const Session::Saved> Session::saved() const {
    auto saved = std::make_shared<Saved>(Saved{{}, events_, history_});
    run_.save(saved->snapshot);
    return saved;
}

void Session::go_to(const Saved& saved) {
    run_.restore(saved.snapshot);
    events_ = saved.events;
    history_ = saved.history;
}

void Session::save(const std::string& name) { saves_.insert_or_assign(name, saved()); }

void Session::restore(const std::string& name) {
    const auto found = saves_.find(name);
    if (found == saves_.end()) throw Error("restore: expected a name that was saved, found " + in_quotes(name));
    go_to(*found->second);
}

}  // namespace pmsim
