#include "analysis/replay/comparison.hpp"

#include <algorithm>

#include "pmsim/sim/run.hpp"

#include "math/arithmetic.hpp"

namespace pmsim::replay {
namespace {

/// What the game's builds differ by among themselves, before anything has fallen the other way.
constexpr Difference exact_allowance{0.001, 0.003};

/// A demo cuts an origin toward zero to 1/128 and a velocity to 1/8. The start is cut as well, so the errors can add.
class DemoAllowance {
public:
    explicit DemoAllowance(const RecordedState& start) : is_unsure_(!is_zero(start.velocity)) {}

    /// A velocity that was taken from the demo may be 1/8 off until the player comes to rest, and the origin drifts by
    /// that. But it only drifts: it does not leap from `last_error`, though a wall may turn that onto another axis.
    Difference after(const RecordedStep& step, const RecordedState& state, double last_error) {
        if (step.effects.origin) drift_ = 0;
        if (step.effects.velocity) is_unsure_ = !is_zero(*step.effects.velocity);
        const double slip = is_unsure_ ? 0.125 * step.command.msec / 1000 : 0;
        drift_ += slip;
        const Difference allowed{0.016 + std::min(drift_, 1.5 * last_error + 2 * slip), is_unsure_ ? 0.255 : 0.13};
        if (is_zero(state.velocity) && state.on_ground) is_unsure_ = false;
        return allowed;
    }

private:
    bool is_unsure_;
    double drift_ = 0;
};

class Comparison {
public:
    Comparison(const Recording& recording, const Scenario& scenario)
        : recording_(recording), run_(scenario), demo_allowance_(recording.states.front()) {
        result_.total = has_commands() ? recording.steps.size() : recording.states.size();
    }

    Agreement run() && {
        using enum Agreement::Ending;
        for (; result_.ending == whole && run_.advance(&watch_); watch_.clear()) add_frame();
        if (result_.ending == whole && result_.agreed < result_.total)
            result_.ending = run_.frame().events.has(Event::changelevel) ? level_change : run_ended;
        result_.row = run_.frame();
        return std::move(result_);
    }

private:
    [[nodiscard]] bool has_commands() const { return recording_.kind != Recording::Kind::ground_truth; }

    void add_frame() {
        switch (recording_.kind) {
            case Recording::Kind::demo: return add({run_.frame().origin, run_.frame().velocity});
            case Recording::Kind::log: return add(watch_.ends().back());
            case Recording::Kind::ground_truth:
                for (const Motion& part : watch_.ends()) {
                    if (result_.ending == Agreement::Ending::whole) add(part);
                }
        }
    }

    void add(const Motion& replayed) {
        const std::size_t index = result_.agreed;
        if (index == result_.total) {
            result_.ending = Agreement::Ending::recording_ended;
            return;
        }
        const RecordedState& state = recording_.states[has_commands() ? index + 1 : index];
        result_.record = has_commands() ? recording_.steps[index].record : index;
        result_.recorded = {state.origin, state.velocity};
        result_.replayed = replayed;
        Difference found{largest_magnitude(widen(replayed.origin) - widen(state.origin)),
                         largest_magnitude(widen(replayed.velocity) - widen(state.velocity))};
        result_.allowed = exact_allowance;
        if (recording_.kind == Recording::Kind::demo) {
            result_.allowed = demo_allowance_.after(recording_.steps[index], state, last_error_);
            excuse_outside_events(index, found);
            last_error_ = found.position;
        }
        if (found.position > result_.allowed.position || found.velocity > result_.allowed.velocity) {
            result_.ending = Agreement::Ending::parted;
            return;
        }
        if (result_.exact == index && replayed == result_.recorded) ++result_.exact;
        ++result_.agreed;
        result_.largest = {std::max(result_.largest.position, found.position),
                           std::max(result_.largest.velocity, found.velocity)};
    }

    /// A demo's record is taken after them. The replay has a hit only in the next frame.
    void excuse_outside_events(std::size_t index, Difference& found) const {
        const std::vector<RecordedStep>& steps = recording_.steps;
        if (steps[index].has_unseen_end) found = {};
        if (index + 1 < steps.size() && steps[index + 1].effects.velocity && !steps[index + 1].effects.origin)
            found.velocity = 0;
    }

    const Recording& recording_;
    Run run_;
    MoveWatch watch_;
    DemoAllowance demo_allowance_;
    double last_error_ = 0;
    Agreement result_;
};

}  // namespace

Agreement compare_with(const Recording& recording, const Scenario& scenario) {
    return Comparison(recording, scenario).run();
}

void line_up(Recording& ground_truth, const Scenario& scenario) {
    Run run(scenario);
    std::vector<RecordedState> rows{{run.frame().origin, run.frame().velocity}};
    auto next = ground_truth.states.begin();
    for (MoveWatch watch; run.advance(&watch) && std::ssize(watch.ends()) <= ground_truth.states.end() - next;
         watch.clear()) {
        next += std::ssize(watch.ends());
        rows.push_back(next[-1]);
    }
    // Those beyond the run stay, so that a diff finds them.
    rows.insert(rows.end(), next, ground_truth.states.end());
    ground_truth.states = std::move(rows);
    ground_truth.first_frame = 0;
}

}  // namespace pmsim::replay
