#include "engines/goldsrc/entities/firing.hpp"
#include "engines/goldsrc/entities/movers.hpp"

// `func_button` and `func_rot_button`.
namespace pmsim::goldsrc::buttons {
namespace {

constexpr int does_not_slide = 1;
constexpr int toggles = 32;
constexpr int needs_touch = 256;

float wait_of(const Entity& button) { return or_default(button.keys->wait, 1); }
bool stays_in(const Entity& button) { return wait_of(button) == -1; }
bool is_toggle(const Entity& button) { return button.has_flag(toggles) && !stays_in(button); }
bool is_moving(const Entity& button) {
    return button.state == EntityState::going_in || button.state == EntityState::going_out;
}

void set_up(Scene& /*scene*/, Entity& button) {
    button.state = EntityState::out;
    button.speed = or_default(button.speed, 40);
}

void travel(Scene& scene, Entity& button, bool is_inward, Think on_arrival) {
    const MapEntity& keys = *button.keys;
    if (button.kind == EntityClass::lever)
        return swing_to(scene, button, is_inward ? far_angles(button) : keys.angles, button.speed, on_arrival);
    const Vec3 end = far_end(button, or_default(keys.lip, 4));
    const bool slides = is_inward && !button.has_flag(does_not_slide) && length(end - keys.origin) >= 1;
    go_to(scene, button, slides ? end : keys.origin, button.speed, on_arrival);
}

void arrive_out(Scene& scene, Entity& button) {
    set_state(scene, button, EntityState::out);
    if (button.has_flag(toggles)) fire_targets(scene, button, button.activator);
    for (EntitySlot slot; (slot = scene.table().next_named(button.target, slot));) {
        if (scene.table()[slot].kind == EntityClass::master)
            use_entity(scene, slot, {button.handle(), button.activator});
    }
}

void go_out(Scene& scene, Entity& button) {
    set_state(scene, button, EntityState::going_out);
    travel(scene, button, false, arrive_out);
}

void arrive_in(Scene& scene, Entity& button) {
    // One that is locked by now is going in for good.
    if (is_locked(scene, button)) return;
    set_state(scene, button, EntityState::in);
    if (!stays_in(button) && !is_toggle(button)) button.schedule(button.clock + wait_of(button), go_out);
    fire_targets(scene, button, button.activator);
}

void go_in(Scene& scene, Entity& button) {
    set_state(scene, button, EntityState::going_in);
    travel(scene, button, true, arrive_in);
}

void on_use(Scene& scene, Entity& button, const Use& use) {
    if (button.has_flag(needs_touch) || is_moving(button)) return;
    button.activator = use.activator;
    if (button.state == EntityState::out) {
        if (!is_locked(scene, button)) go_in(scene, button);
    } else if (is_toggle(button)) {
        go_out(scene, button);
    }
}

void on_touch(Scene& scene, Entity& button) {
    if (!button.has_flag(needs_touch) || is_moving(button) || is_locked(scene, button)) return;
    button.activator = the_player;
    if (button.state == EntityState::out) {
        go_in(scene, button);
    } else if (is_toggle(button)) {
        fire_targets(scene, button, button.activator);
        go_out(scene, button);
    }
}

/// One with `health` must be shot.
bool answers_use_key(const Entity& button) { return button.health <= 0; }

}  // namespace

constexpr Behaviour sliding{.set_up = set_up, .use = on_use, .touch = on_touch, .answers_use_key = answers_use_key};
constexpr Behaviour lever{
    .set_up = set_up, .use = on_use, .touch = on_touch, .answers_use_key = answers_use_key, .keeps_angles = true};

}  // namespace pmsim::goldsrc::buttons
