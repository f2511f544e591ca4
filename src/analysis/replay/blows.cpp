#include <algorithm>
#include <cmath>

#include "pmsim/sim/run.hpp"

#include "analysis/replay/move_watch.hpp"
#include "analysis/replay/outside.hpp"
#include "core/text.hpp"
#include "formats/text/json.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::replay {
namespace {

bool is_near(const Vec3& a, const Vec3& b, float allowance) { return largest_magnitude(a - b) <= allowance; }

/// The movement only lets the pitch and the yaw of a punch die away.
bool has_kicked(const Vec3& before, const Vec3& after) {
    const auto grows = [](float from, float to) { return std::abs(to) > std::abs(from) || to * from < 0; };
    return grows(before.x, after.x) || grows(before.y, after.y);
}

/// Plays the steps. Where the recording shows something that the movement cannot have done, and the replay does not do
/// it of itself, it adds that to the step.
class BlowFinder {
public:
    BlowFinder(Recording& recording, const Scenario& stage)
        : recording_(recording),
          run_(stage),
          stamina_(find_column(*stage.columns, "stamina")),
          fastest_(narrow(stage.setup.cvars.number_or_default(stage.engine->cvars, "sv_maxvelocity"))) {}

    std::vector<OutsideEvent> find() && {
        for (std::size_t i = 0; i < recording_.steps.size(); ++i) {
            RecordedStep& step = recording_.steps[i];
            if (i > 0) take_up_body(i);
            if (i > 0 && step.before) take_up_gap(step, recording_.states[i]);
            if (!step.before) take_up_leap(i);
            play(step);
            last_end_ = watch_.ends().back();
            if (i == 0 && !step.before && !is_zero(run_.frame().base_velocity)) {
                recording_.warnings.emplace_back(
                    "the player starts in a push or on a belt, but the replay starts with no base velocity");
            }
        }
        return std::move(events_);
    }

private:
    void play(const RecordedStep& step) {
        const RecordedCommand& given = step.command;
        watch_.clear();
        run_.play({.forwardmove = given.moves.x,
                   .sidemove = given.moves.y,
                   .upmove = given.moves.z,
                   .view = given.view,
                   .buttons = given.buttons,
                   .msec = given.msec,
                   .length_ms = step.length_ms,
                   .effects = &step.effects},
                  &watch_);
    }

    /// Returns where the step would end, and leaves the run as it was.
    Vec3 try_out(const RecordedStep& step) {
        run_.save(snapshot_);
        play(step);
        const Vec3 end = run_.frame().origin;
        run_.restore(snapshot_);
        return end;
    }

    void note(std::size_t record, std::string_view kind, std::string detail) {
        // At most one of each kind is noted for a record, so one that goes on is among the last few.
        const auto first = events_.end() - std::min<std::ptrdiff_t>(std::ssize(events_), 8);
        const auto going_on = std::find_if(first, events_.end(), [&](const OutsideEvent& event) {
            return event.kind == kind && event.last_record + 1 == record;
        });
        if (going_on != events_.end()) {
            going_on->last_record = record;
        } else {
            events_.push_back({record, record, kind, std::move(detail)});
        }
    }

    /// The latest that the file shows of the player before a step.
    [[nodiscard]] const RecordedState& seen_before(std::size_t step) const {
        const std::optional<RecordedState>& logged = recording_.steps[step].before;
        return logged ? *logged : recording_.states[step];
    }

    void take_up_body(std::size_t index) {
        RecordedStep& step = recording_.steps[index];
        const RecordedState& earlier = seen_before(index - 1);
        const RecordedState& now = seen_before(index);
        const Frame& row = run_.frame();
        const std::size_t record = step.before ? step.record : recording_.steps[index - 1].record;
        if (has_kicked(earlier.punch, now.punch) && !is_near(row.punch, now.punch, step.before ? 0.001F : 0.13F)) {
            step.effects.keys.set("punchangle", widen(now.punch));
            note(record, "recoil or a hit makes the punch", json_vector(now.punch));
        }
        if (now.health != earlier.health && std::abs(row.health - now.health) >= 1) {
            step.effects.keys.set("health", now.health);
            note(record, "health becomes", to_text(now.health));
        }
        // In a demo a hit shows only by its damage, and a landing's is the movement's own.
        const bool has_landed = now.on_ground && !earlier.on_ground;
        if (step.before || step.effects.origin || now.health >= earlier.health || has_landed ||
            is_near(row.velocity, now.velocity, 0.25F))
            return;
        step.effects.velocity = now.velocity;
        note(record, "a hit makes the velocity", json_vector(now.velocity));
    }

    /// In a log, all that changes between the end of one movement and the start of the next is from outside it.
    void take_up_gap(RecordedStep& step, const RecordedState& last) {
        const RecordedState& next = *step.before;
        if (next.origin == last.origin && next.velocity == last.velocity) return;
        try_out(step);
        const auto is_missing = [](const Vec3& from, const Vec3& to, const Vec3& own_from, const Vec3& own_to) {
            return from != to && !is_near(own_to, to, 0.003F) && !is_near(own_to - own_from, to - from, 0.003F);
        };
        const Motion& own = watch_.beginning();
        if (is_missing(last.origin, next.origin, last_end_.origin, own.origin)) {
            step.effects.origin = next.origin;
            note(step.record, placing(step), json_vector(next.origin));
        }
        if (is_missing(last.velocity, next.velocity, last_end_.velocity, own.velocity)) {
            // Base velocity is handed over after a segment's key has acted.
            step.effects.velocity = next.velocity - (own.velocity - run_.frame().velocity);
            note(step.record, step.effects.origin ? "the velocity becomes" : "a hit or a push makes the velocity",
                 json_vector(next.velocity));
        }
    }

    /// Whether no command could take the player so far, with any base velocity, nudge, step or duck.
    [[nodiscard]] bool is_leap(const RecordedStep& step, const RecordedState& from, const RecordedState& to) const {
        const float speed = std::max(length(from.velocity), length(to.velocity)) + fastest_;
        const float reach = speed * static_cast<float>(step.command.msec) / 1000 + 8;
        const Vec3 way = to.origin - from.origin;
        return length(level(way)) > reach || std::abs(way.z) > reach + 72;
    }

    /// Whether a command changes something by its length, besides the player's place and speed.
    [[nodiscard]] bool is_timer_running(const RecordedStep& step) const {
        const Frame& row = run_.frame();
        const bool is_ducking = step.command.buttons.has(Button::duck) && row.duck_state != DuckState::ducked;
        return is_ducking || !is_zero(row.punch) || (stamina_ != nullptr && stamina_->number(row) > 0);
    }

    /// A demo shows only where the player was put. That frame becomes one without movement which starts there, so that
    /// its row is the record's. But if the frame's time matters, it is played, and the next starts there.
    void take_up_leap(std::size_t index) {
        RecordedStep& step = recording_.steps[index];
        const RecordedState& from = recording_.states[index];
        const RecordedState& to = recording_.states[index + 1];
        const bool respawns = from.health <= 0 && to.health > 0;
        if (!step.follows_load && !respawns && !is_leap(step, from, to)) return;
        if (is_near(try_out(step), to.origin, respawns ? 0.016F : 1)) return;
        note(step.record, placing(step), json_vector(to.origin));
        step.has_unseen_end = true;
        const bool is_played = is_timer_running(step) && index + 1 < recording_.steps.size();
        Effects& effects = recording_.steps[is_played ? index + 1 : index].effects;
        effects.origin = to.origin;
        effects.velocity = to.velocity;
        if (is_played) return;
        step.command.msec = 0;
        step.command.moves = {};
        // These act even in no time. A jump that the game did make is in the velocity already.
        step.command.buttons.remove(Button::use);
        if (!run_.frame().buttons.has(Button::jump) && to.velocity.z <= 180) step.command.buttons.remove(Button::jump);
    }

    static std::string_view placing(const RecordedStep& step) {
        return step.follows_load ? "a level change or a load puts the player at" : "the player is put at";
    }

    Recording& recording_;
    Run run_;
    const Column* stamina_;
    float fastest_;
    Snapshot snapshot_;
    MoveWatch watch_;
    Motion last_end_;
    std::vector<OutsideEvent> events_;
};

}  // namespace

std::vector<OutsideEvent> take_up_blows(Recording& recording, const Scenario& stage) {
    return BlowFinder(recording, stage).find();
}

}  // namespace pmsim::replay
