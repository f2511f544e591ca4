#include "search/explore/scout.hpp"

#include <algorithm>
#include <utility>

#include "pmsim/core/error.hpp"

#include "input/controls.hpp"
#include "input/script/script_player.hpp"
#include "math/arithmetic.hpp"
#include "world/world.hpp"

namespace pmsim::search {
namespace {

std::vector<Evaluator> parts_of(const Expression& goal, const Scenario& scenario) {
    const std::vector<expr::Token> all = tokens_of(goal);
    std::vector<Evaluator> parts;
    if (position_of(all, {"or"}) < all.size() || position_of(all, {"and"}) == all.size()) return parts;
    for (const Tokens part : split_at(all, "and")) parts.emplace_back(compile_for(scenario, text_of(part)));
    return parts;
}

}  // namespace

std::size_t Scout::State::size() const {
    constexpr std::size_t of_its_trail = 200;
    constexpr std::size_t of_judges = 4000;
    return sizeof(State) + snapshot.size() + of_its_trail + (judges ? of_judges : 0);
}

Scout::Scout(const Course& course)
    : course_(course),
      run_(course.scenario),
      map_(course.scenario.setup.world->entities.get(), run_.frame()),
      judges_remember_((course.goal && course.goal->needs_every_row()) ||
                       (course.avoid && course.avoid->needs_every_row())),
      gravity_(run_.engine().gravity()) {
    const Scenario& scenario = course.scenario;
    if (course.avoid) judges_.avoid.emplace(*course.avoid);
    if (course.is_human)
        memory_.hands.emplace(scenario.engine->full_move, course.is_script, scenario.setup.player.view);
    if (!course.goal) return;
    judges_.goal.emplace(*course.goal);
    judges_.gauge.emplace(tokens_of(*course.goal), scenario);
    judges_.parts = parts_of(*course.goal, scenario);
}

void Scout::play_own_input(const Watch& watch) {
    // A script that has been asked for a frame past its end takes no more lines, so a copy finds the end.
    std::optional<Run> ahead = course_.is_script ? std::optional(run_) : std::nullopt;
    do {
        feel_support();
        fate_ = judge(false);
        if (watch) watch();
    } while (fate_ == Fate::going && (!ahead || ahead->advance()) && run_.advance());
    if (memory_.hands) memory_.hands->take_over(row());
    gravity_ = run_.engine().gravity();
    if (fate_ != Fate::going || !has_fallen_out()) return;
    fate_ = Fate::fallen;
    if (watch) watch();
}

std::uint32_t Scout::play(Move move, std::uint32_t frames, const Watch& watch) {
    const Leg leg{move, frames, move == memory_.move};
    if (!leg.is_sequel || leg_.frames == 0) {
        if (leg_.frames > 0) trail_ = trail();
        leg_ = {move, 0, leg.is_sequel};
    }
    memory_.move = move;
    watch_ = &watch;
    gravity_ = run_.engine().gravity();
    const std::uint64_t before = row().number;
    try {
        if (course_.is_script) {
            play_in_script(leg);
        } else {
            write_segment(leg, course_.scenario.engine->full_move, tactics_, segment_);
            run_.play(segment_, [this](const Frame& /*row*/) { take_row(); });
        }
    } catch (const Error&) {
        // A move that takes the run past a limit is merely a bad one.
        if (fate_ == Fate::going) fate_ = Fate::ended;
    }
    return static_cast<std::uint32_t>(row().number - before);
}

void Scout::play_in_script(const Leg& leg) {
    write_lines(leg, course_.frame_seconds, lines_);
    for (ScriptLine& line : lines_) {
        std::uint32_t frames = dynamic_cast<ScriptPlayer&>(run_.input()).add(std::move(line), run_.controls());
        while (frames-- > 0 && fate_ == Fate::going && run_.advance()) take_row();
        if (fate_ != Fate::going) return;
    }
}

void Scout::take_row() {
    if (fate_ != Fate::going) return;
    ++leg_.frames;
    feel_support();
    fate_ = judge(true);
    (*watch_)();
}

Fate Scout::judge(bool is_searched) {
    const Frame& now = row();
    if (judges_remember_) {
        if (judges_.avoid) judges_.avoid->observe(now);
        if (judges_.goal) judges_.goal->observe(now);
        if (judges_.gauge) judges_.gauge->observe(now);
        for (Evaluator& part : judges_.parts) part.observe(now);
    }
    if (memory_.hands) memory_.hands->observe(now, is_searched);
    if (judges_.avoid && judges_.avoid->holds(now)) return Fate::barred;
    if (memory_.hands && memory_.hands->faults() > 0) return Fate::barred;
    if (judges_.goal && meets_goal()) return Fate::arrived;
    if (now.health <= 0 || run_.has_stopped()) return Fate::ended;
    // The scenario's own input may yet put the player somewhere else.
    return is_searched && has_fallen_out() ? Fate::fallen : Fate::going;
}

bool Scout::meets_goal() {
    std::vector<Evaluator>& parts = judges_.parts;
    for (std::size_t asked = 0; asked < parts.size(); ++asked) {
        if (!parts[failed_part_].holds(row())) return false;
        failed_part_ = (failed_part_ + 1) % parts.size();
    }
    return judges_.goal->holds(row());
}

void Scout::feel_support() {
    // A surfer is off the ramp in many frames.
    constexpr double ramp_seconds = 0.1;
    const Frame& now = row();
    const Vec3 change = now.velocity - std::exchange(last_velocity_, now.velocity);
    Support& support = memory_.support;
    if (now.events.has(Event::jump)) memory_.jump_time = now.time;
    if (now.on_ladder || now.water_level >= 2 || now.on_ground) {
        support = now.on_ladder ? Support::ladder : (now.water_level >= 2 ? Support::water : Support::ground);
        memory_.last_stood = {now.origin, now.time};
        memory_.ramp_time = -1;
        return;
    }
    // No row shows the floor that a jumpbug touches.
    if (now.events.has(Event::jumpbug) &&
        sweep(now.origin, now.origin - Vec3{0, 0, course_.in_lengths(18)}).fraction < 1)
        memory_.last_stood = {now.origin, now.time};
    const bool was_aloft = support == Support::none || support == Support::ramp;
    const bool falls_freely = dot(change, gravity_) >= dot(gravity_, gravity_) * (now.msec * 0.0009F);
    if (was_aloft && now.msec > 0 && !falls_freely && !now.events.has(Event::jump)) memory_.ramp_time = now.time;
    support = now.time - memory_.ramp_time < ramp_seconds ? Support::ramp : Support::none;
}

bool Scout::has_fallen_out() {
    const Frame& now = row();
    const Box64& bounds = course_.bounds;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (gravity_[axis] < 0 && now.origin[axis] < bounds.mins[axis] && now.velocity[axis] < 0)
            return now.origin[axis] + body().maxs[axis] < bounds.mins[axis];
        if (gravity_[axis] > 0 && now.origin[axis] > bounds.maxs[axis] && now.velocity[axis] > 0)
            return now.origin[axis] + body().mins[axis] > bounds.maxs[axis];
    }
    return false;
}

void Scout::save(State& state) const {
    run_.save(state.snapshot);
    state.trail = trail();
    state.memory = memory_;
    if (judges_remember_) state.judges = std::make_shared<const Judges>(judges_);
}

void Scout::restore(const State& state) {
    run_.restore(state.snapshot);
    trail_ = state.trail;
    leg_ = {};
    memory_ = state.memory;
    if (state.judges) judges_ = *state.judges;
    fate_ = Fate::going;
    gravity_ = run_.engine().gravity();
    last_velocity_ = row().velocity;
}

View Scout::view() { return run_.controls().view(); }

std::uint32_t Scout::frames_to_hold() const {
    const double seconds = memory_.hands ? memory_.hands->seconds_to_hold() : 0;
    return seconds > 0 ? course_.frames_in(seconds) : 0;
}

Key Scout::phase() {
    Key key = map_.progress(row());
    for (std::size_t i = 0; judges_remember_ && i < judges_.parts.size(); ++i) {
        Evaluator& part = judges_.parts[i];
        if (part.expression().needs_every_row() && part.holds(row())) key = key.with(~i);
    }
    return key;
}

}  // namespace pmsim::search
