#include "input/planner/actions.hpp"

namespace pmsim::planner {
namespace {

bool is_idle(const Draft& draft, Button key) { return !draft.keys.has(key) && !draft.now.memory.old_keys.has(key); }

void press(Draft& draft, Button key, AutoAction reason) {
    draft.keys.add(key);
    draft.allowances.use(reason);
}

/// The ghost with duck released and at full speed, unless there is no room for that.
std::optional<Ghost> stood_up(const Draft& draft) {
    Ghost ghost = draft.ghost;
    ghost.wish_speed = draft.now.top_speed;
    predict_duck(draft.now, ghost, false, false);
    return ghost.player.ducked ? std::nullopt : std::optional(ghost);
}

[[gnu::noinline]] void try_jumpbug(Draft& draft) {
    std::optional<Ghost> standing = stood_up(draft);
    if (!standing) return;
    if (is_on_ground(*standing)) {
        const bool holds_duck = draft.keys.has(Button::duck) && draft.now.memory.old_keys.has(Button::duck);
        if (!is_idle(draft, Button::jump) && !holds_duck) return;
        press(draft, Button::jump, AutoAction::jumpbug);
        draft.keys.remove(Button::duck);
        return;
    }
    look_ahead(draft.now, *standing);
    if (!is_on_ground(*standing)) return;
    draft.keys.add(Button::duck);
    draft.keys.remove(Button::jump);
}

bool meets_floor(const SlideSweep& sweep) { return is_floor({0, 0, sweep.normal_z}); }

[[gnu::noinline]] bool does_ducking_clear_a_collision(const Draft& draft) {
    std::optional<Ghost> standing = stood_up(draft);
    if (!standing || is_on_ground(*standing)) return false;
    Ghost ducked = *standing;
    ducked.player.ducked = true;
    SlideSweeps tall;
    SlideSweeps low;
    look_ahead(draft.now, *standing, &tall);
    look_ahead(draft.now, ducked, &low);
    for (std::size_t i = 0; i < tall.size() && !meets_floor(tall[i]); ++i) {
        if (low[i].fraction == tall[i].fraction) continue;
        const bool matters = tall[i].normal_z != -1 || draft.allowances.is_variant(AutoAction::duck_before_collision);
        return matters && low[i].fraction > tall[i].fraction;
    }
    return false;
}

[[gnu::noinline]] bool is_ground_ahead(const Draft& draft) {
    std::optional<Ghost> standing = stood_up(draft);
    if (!standing) return false;
    if (is_on_ground(*standing)) return true;
    SlideSweeps sweeps;
    look_ahead(draft.now, *standing, &sweeps);
    return is_on_ground(*standing) || std::ranges::any_of(sweeps, meets_floor);
}

void decide_duck_in_air(Draft& draft) {
    const auto may_duck = [&](AutoAction action) {
        return draft.allowances.has(action) && !draft.keys.has(Button::duck);
    };
    if (draft.allowances.has(AutoAction::jumpbug)) try_jumpbug(draft);
    if (may_duck(AutoAction::duck_before_collision) && does_ducking_clear_a_collision(draft))
        press(draft, Button::duck, AutoAction::duck_before_collision);
    if (may_duck(AutoAction::duck_before_ground) && is_ground_ahead(draft))
        press(draft, Button::duck, AutoAction::duck_before_ground);
}

bool is_fast_enough_to_leave(const Situation& now, const Ghost& ghost) {
    return level_speed(ghost.player.velocity) >= widen(now.orders.tactics.lgagst_min_speed);
}

bool may_leave_ground_by(const Draft& draft, AutoAction action) {
    const std::optional<Strafe>& wanted = draft.now.orders.tactics.strafe;
    return draft.allowances.has_lgagst_by(action) && wanted && wanted->type == Strafe::Type::max_accel &&
           is_fast_enough_to_leave(draft.now, draft.ghost);
}

/// Before version 5, lgagst knows nothing of Counter-Strike's stamina.
Ghost ghost_for_lgagst(const Draft& draft) {
    Ghost ghost = draft.ghost;
    if (draft.now.orders.version < 5) ghost.player.stamina = 0;
    return ghost;
}

bool is_leaving_faster(const Situation& now, Ghost staying, Ghost leaving) {
    predict_friction(now, staying);
    strafe(now, staying);
    strafe(now, leaving);
    return level_speed(leaving.player.velocity) > level_speed(staying.player.velocity);
}

bool is_ducktap_faster(const Situation& now, const Ghost& ghost, bool is_duck_down) {
    Ghost lifted = ghost;
    lifted.player.ducking = true;
    predict_duck(now, lifted, is_duck_down, now.memory.old_keys.has(Button::duck));
    return is_leaving_faster(now, ghost, lifted);
}

/// Leaving by ducktap takes a frame, so the comparison is for the next one.
[[gnu::noinline]] bool is_time_for_ducktap(const Draft& draft) {
    Ghost next = ghost_for_lgagst(draft);
    predict_friction(draft.now, next);
    look_ahead(draft.now, next);
    if (!has_room_to_stand(draft.now, next)) return false;
    next.player.ground = draft.ghost.player.ground;
    return draft.now.orders.msec == 0 || is_ducktap_faster(draft.now, next, false);
}

void tap_duck(Draft& draft) {
    if (draft.ghost.player.ducked) {
        if (stood_up(draft)) draft.keys.remove(Button::duck);
    } else if (draft.ghost.player.ducking) {
        draft.keys.remove(Button::duck);
        draft.allowances.use(AutoAction::ducktap);
    } else if (has_room_to_stand(draft.now, draft.ghost)) {
        draft.keys.add(Button::duck);
    }
}

void jump_off(Draft& draft) {
    if (draft.allowances.has(AutoAction::duck_when_jump) && is_idle(draft, Button::duck) && is_standing(draft.ghost) &&
        draft.ghost.player.duck_timer == 0) {
        press(draft, Button::duck, AutoAction::duck_when_jump);
        predict_duck(draft.now, draft.ghost, true, false);
    }
    predict_jump(draft.now, draft.ghost, draft.keys.has(Button::duck));
}

[[gnu::noinline]] bool is_time_for_jump(const Draft& draft) {
    Ghost staying = ghost_for_lgagst(draft);
    if (draft.allowances.is_variant(AutoAction::lgagst)) staying.wish_speed = draft.now.top_speed;
    Allowances spare = draft.allowances;
    Draft leaving{draft.now, spare, staying, draft.keys};
    jump_off(leaving);
    return is_leaving_faster(draft.now, staying, leaving.ghost);
}

}  // namespace

void decide_duck(Draft& draft) {
    if (!is_on_ground(draft.ghost)) {
        decide_duck_in_air(draft);
    } else if (draft.allowances.acts_alone(AutoAction::ducktap)) {
        tap_duck(draft);
    } else if (may_leave_ground_by(draft, AutoAction::ducktap) && is_standing(draft.ghost) &&
               !draft.keys.has(Button::duck) && is_time_for_ducktap(draft)) {
        press(draft, Button::duck, AutoAction::lgagst);
    }
}

void decide_jump(Draft& draft) {
    if (!is_on_ground(draft.ghost)) return;
    // hlstrafe does not know of `bxt_autojump`.
    const bool repeats_jump = draft.now.context.cvars.autojump != 0 && !draft.now.orders.is_script;
    if (draft.now.memory.old_keys.has(Button::jump) && !repeats_jump) return;
    if (is_idle(draft, Button::jump)) {
        if (draft.allowances.acts_alone(AutoAction::jump)) {
            press(draft, Button::jump, AutoAction::jump);
        } else if (may_leave_ground_by(draft, AutoAction::jump) && is_time_for_jump(draft)) {
            press(draft, Button::jump, AutoAction::lgagst);
        }
    }
    if (draft.keys.has(Button::jump)) jump_off(draft);
}

bool is_ducktap_due(const Draft& draft) {
    if (!is_on_ground(draft.ghost) || draft.ghost.player.ducking) return false;
    if (!draft.allowances.has(AutoAction::lgagst)) return true;
    Ghost ghost = ghost_for_lgagst(draft);
    ghost.wish_speed = draft.now.top_speed;
    return is_fast_enough_to_leave(draft.now, ghost) &&
           is_ducktap_faster(draft.now, ghost, draft.keys.has(Button::duck));
}

}  // namespace pmsim::planner
