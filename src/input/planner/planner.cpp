#include "input/planner/planner.hpp"

#include "input/planner/strafe_keys.hpp"

namespace pmsim::planner {
namespace {

constexpr double ducked_speed_factor = 0.333;

float top_speed_of(const goldsrc::Player& player, const goldsrc::Cvars& cvars) {
    return player.maxspeed > 0 ? std::min(player.maxspeed, cvars.maxspeed) : cvars.maxspeed;
}

void predict_use(Draft& draft) {
    if (!draft.keys.has(Button::use) || !is_on_ground(draft.ghost) || is_counter_strike(draft.now)) return;
    Vec3& velocity = draft.ghost.player.velocity;
    velocity = narrow(widen(velocity) * 0.3);
}

void take_stroke(const Stroke& stroke, Decision& decision) {
    replace_direction_keys(decision.keys, stroke.keys);
    decision.view.yaw = degrees_of(stroke.cell);
    decision.speeds = {stroke.speeds.forward, stroke.speeds.back, stroke.speeds.side};
    decision.strafes = true;
}

}  // namespace

void Planner::begin(const Orders& orders) {
    allowances_.begin(orders.tactics.actions, orders.is_script);
    const std::optional<Strafe>& wanted = orders.tactics.strafe;
    if (!wanted || !alternates(*wanted)) habits_.alternation = 0;
}

// An ordinary frame is compiled as one function. The look-aheads and other rare paths are marked to stay out of it.
[[gnu::noinline, gnu::flatten]] Decision Planner::plan(goldsrc::GoldSrcEngine& game, const Orders& orders,
                                                       int sent_msec) {
    const std::optional<Strafe>& wanted = orders.tactics.strafe;
    if (wanted && wanted->type == Strafe::Type::max_accel_offset) advance_yaw_offset(*wanted);

    const goldsrc::Player& player = game.player();
    const float top_speed = top_speed_of(player, game.context().cvars);
    const Situation now{game.context(), game.live_world(), orders, memory_, narrow(orders.msec * 0.001), top_speed};
    Draft draft{now, allowances_, {player, habits_}, orders.keys};
    if (stale_player_) copy_planned_parts(*stale_player_, draft.ghost.player);
    Decision decision{orders.keys, orders.view, {top_speed, top_speed, top_speed}, top_speed};

    wants_instant_frame_ = false;
    if (orders.version < 5 || !is_swimming(now, draft.ghost)) decide(draft, decision);
    if (!decision.strafes) habits_.lock.reset();
    if (orders.msec > 0) note_ = {};
    end_frame(player, decision.keys, sent_msec);
    return decision;
}

void Planner::watch(const goldsrc::GoldSrcEngine& game, const Command& command) {
    wants_instant_frame_ = false;
    habits_ = {};
    note_ = {};
    end_frame(game.player(), command.buttons, command.msec);
    // Only a planned frame leaves a note of its ducking, so after any other the planner must see the real player.
    stale_player_.reset();
}

void Planner::decide(Draft& draft, Decision& decision) {
    const Situation& now = draft.now;
    Ghost& ghost = draft.ghost;
    prepare_ghost(draft);
    decide_duck(draft);
    if (is_counter_strike(now) && (draft.keys.has(Button::duck) || ghost.player.ducking))
        ghost.wish_speed = widen(now.top_speed) * ducked_speed_factor;
    duck_and_note(draft);
    predict_use(draft);
    decide_jump(draft);
    predict_friction(now, ghost);
    if (now.orders.tactics.view.kind == ViewRule::Kind::look_at) look_at_point(draft, decision.view);

    decision.keys = draft.keys;
    if (const std::optional<Stroke> stroke = strafe(now, ghost)) take_stroke(*stroke, decision);
    habits_ = ghost.habits;

    if (!allowances_.wants_instant_frames()) return;
    if (!decision.strafes) accelerate_along_keys(now, ghost);
    predict_move(now, ghost);
    wants_instant_frame_ = is_ducktap_due(draft);
}

void Planner::advance_yaw_offset(const Strafe& strafe) {
    const auto& [start, target, step] = strafe.offset;
    if (last_offset_rule_ == OffsetRule{strafe.offset, strafe.dir}) {
        memory_.yaw_offset = std::min(std::max(memory_.yaw_offset + step, start), target);
    } else {
        memory_.yaw_offset = step < 0 ? target : start;
        last_offset_rule_ = {strafe.offset, strafe.dir};
    }
}

void Planner::prepare_ghost(Draft& draft) const {
    const Situation& now = draft.now;
    goldsrc::Player& player = draft.ghost.player;
    // The planner knows nothing of ladders or death.
    player.mode = goldsrc::Mode::walk;
    // hlstrafe does not know that a hit slows the player.
    if (player.velocity_modifier < 1 && player.grounded && !now.orders.is_script)
        player.velocity *= narrow(widen(player.velocity_modifier) + 0.01);
    find_ground(now, draft.ghost);
    if (note_.stood) predict_duck(now, draft.ghost, false, true);
    if (note_.pressed) predict_duck(now, draft.ghost, true, false);
    draft.ghost.wish_speed = player.ducked ? widen(now.top_speed) * ducked_speed_factor : widen(now.top_speed);
    player.duck_timer = std::max(player.duck_timer - now.orders.msec, 0);
    player.stamina = std::max(player.stamina - static_cast<float>(now.orders.msec), 0.0F);
}

void Planner::duck_and_note(Draft& draft) {
    const bool is_down = draft.keys.has(Button::duck);
    const bool was_standing = is_standing(draft.ghost);
    if (!is_down && was_standing) return;
    const bool was_down = memory_.old_keys.has(Button::duck);
    const bool starts_duck = is_down && !was_down && !draft.ghost.player.ducked;
    predict_duck(draft.now, draft.ghost, is_down, was_down);
    if (starts_duck) note_ = {.stood = note_.stood || note_.pressed, .pressed = true};
    if (!was_standing && is_standing(draft.ghost)) note_ = {.stood = true};
}

void Planner::look_at_point(Draft& draft, View& view) {
    Ghost next = draft.ghost;
    look_ahead(draft.now, next);
    // This is the one look-ahead that hlstrafe lets change the alternation and the lock.
    draft.ghost.habits = next.habits;

    const Vec3& point = draft.now.orders.tactics.view.point;
    const Vec3 way = point - next.player.origin;
    memory_.look_yaw = narrow(degrees(heading_of(way)));
    if (draft.now.orders.holds_pitch) return;
    const float eye = next.player.origin.z + (next.player.ducked ? 12.0F : 28.0F);
    view.pitch = narrow(degrees(math::atan2(eye - point.z, level_speed(way))));
}

void Planner::end_frame(const goldsrc::Player& player, Buttons keys, int sent_msec) {
    memory_.old_keys = keys;
    memory_.last_velocity = stale_player_ ? stale_player_->velocity : player.velocity;
    allowances_.end_frame();
    if (sent_msec > 0) {
        stale_player_.reset();
    } else if (!stale_player_) {
        copy_planned_parts(player, stale_player_.emplace());
    }
}

}  // namespace pmsim::planner
