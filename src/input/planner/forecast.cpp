// What will become of the player. It is the engine's own stages, except where hlstrafe rounds in its own way.
#include <utility>

#include "engines/goldsrc/move/duck.hpp"
#include "engines/goldsrc/move/position.hpp"
#include "engines/goldsrc/move/walk.hpp"
#include "input/planner/situation.hpp"

namespace pmsim::planner {
namespace {

auto move_of(const Situation& now, Ghost& ghost, Buttons keys = {}) {
    return goldsrc::begin_move<goldsrc::Sse>(ghost.player, now.context, now.live, {.buttons = keys}, now.orders.msec,
                                             nullptr);
}

double full_speed(const Vec3& velocity) {
    return std::sqrt(level_dot(velocity, velocity) + widen(velocity.z * velocity.z));
}

void predict_bunnyhop_cap(const Situation& now, Vec3& velocity) {
    const goldsrc::Rules& rules = now.context.rules;
    const double cap = rules.jump_cap * now.top_speed;
    const double speed = full_speed(velocity);
    if (now.context.cvars.bhopcap == 0 || cap <= 0 || speed <= cap) return;
    velocity = narrow(widen(velocity) * (cap / speed * widen(narrow(rules.jump_cap_cut))));
}

/// Those of a slide that has just ended with this velocity.
SlideSweeps sweeps_of(std::span<const Contact<Slot<Solid>>> contacts, const Vec3& velocity) {
    SlideSweeps sweeps;
    for (std::size_t i = 0; i < contacts.size(); ++i) sweeps[i] = {contacts[i].fraction, contacts[i].normal.z};
    // A slide that is still going ends with a sweep that strikes nothing.
    if (contacts.size() < sweeps.size() && !is_zero(velocity)) sweeps[contacts.size()] = {1, 0};
    return sweeps;
}

[[gnu::noinline]] int water_level_of(const Situation& now, Ghost ghost) {
    auto move = move_of(now, ghost);
    goldsrc::check_water(move);
    return ghost.player.water_level;
}

}  // namespace

void find_ground(const Situation& now, Ghost& ghost) {
    goldsrc::Player& player = ghost.player;
    player.ground = {};
    if (player.velocity.z > 180) return;
    const goldsrc::HullTrace& below =
        now.context.collision<goldsrc::Sse>(now.live).ground_below(hull_of(player), player.origin);
    if (!is_floor(below.normal)) return;
    player.ground = below.solid;
    if (!below.started_solid) player.origin = below.end;
}

bool is_swimming(const Situation& now, const Ghost& ghost) {
    if (!now.context.collision<goldsrc::Sse>(now.live).may_have_liquids()) return false;
    return water_level_of(now, ghost) >= 2;
}

[[gnu::noinline]] bool has_room_to_stand(const Situation& now, const Ghost& ghost) {
    return !now.context.collision<goldsrc::Sse>(now.live).is_blocked(Hull::standing,
                                                                     ghost.player.origin + Vec3{0, 0, 18});
}

[[gnu::noinline]] void predict_duck(const Situation& now, Ghost& ghost, bool is_down, bool was_down) {
    if (!is_down && is_standing(ghost)) return;
    ghost.player.old_buttons.set(Button::duck, was_down);
    auto move = move_of(now, ghost, is_down ? Buttons{Button::duck} : Buttons{});
    goldsrc::duck(move);
}

void predict_jump(const Situation& now, Ghost& ghost, bool is_duck_down) {
    goldsrc::Player& player = ghost.player;
    Vec3& velocity = player.velocity;
    predict_bunnyhop_cap(now, velocity);
    if (player.has_long_jump && is_duck_down && !is_standing(ghost) && player.duck_timer > 0 &&
        full_speed(velocity) > 50) {
        const math::SinCos yaw = math::sin_cos(radians(now.orders.last_view.yaw));
        const double flatness = math::cos(radians(now.orders.last_view.pitch));
        velocity = narrow(Vec3d{yaw.cos, yaw.sin} * flatness * 350 * 1.6);
    }
    velocity.z = narrow(std::sqrt(2 * 800 * 45.0));
    if (player.stamina > 0) velocity.z *= goldsrc::stamina_factor(player.stamina);
    player.ground = {};
}

void predict_friction(const Situation& now, Ghost& ghost) {
    Vec3& velocity = ghost.player.velocity;
    ghost.square_before_friction = level_dot(velocity, velocity);
    if (is_on_ground(ghost)) {
        auto move = move_of(now, ghost);
        goldsrc::apply_friction(move);
        if (ghost.player.stamina > 0) {
            const Vec3 slowed = velocity * (now.orders.is_script ? goldsrc::stamina_factor(ghost.player.stamina)
                                                                 : goldsrc::stamina_drag(move));
            velocity = {slowed.x, slowed.y, velocity.z};
        }
    }
    const float limit = now.context.cvars.maxvelocity;
    if (!(largest_magnitude(velocity) < limit)) [[unlikely]]
        velocity = highest(lowest(velocity, {limit, limit, limit}), {-limit, -limit, -limit});
}

[[gnu::noinline]] void predict_move(const Situation& now, Ghost& ghost, SlideSweeps* sweeps) {
    goldsrc::Player& player = ghost.player;
    player.base_velocity = {};
    auto move = move_of(now, ghost);
    goldsrc::apply_first_half_of_gravity(move);
    if (is_on_ground(ghost)) {
        // The planner counts stamina with the friction.
        const float stamina = std::exchange(player.stamina, 0.0F);
        player.velocity.z = 0;
        goldsrc::move_on_ground(move);
        player.stamina = stamina;
    } else {
        goldsrc::slide(move);
        if (sweeps != nullptr) *sweeps = sweeps_of(move.contacts.all(), player.velocity);
    }
    find_ground(now, ghost);
    goldsrc::apply_second_half_of_gravity(move);
    if (is_on_ground(ghost)) player.velocity.z = 0;
}

[[gnu::noinline]] void look_ahead(const Situation& now, Ghost& ghost, SlideSweeps* sweeps) {
    if (!strafe(now, ghost)) accelerate_along_keys(now, ghost);
    predict_move(now, ghost, sweeps);
}

}  // namespace pmsim::planner
