#include <algorithm>
#include <cmath>

#include "engines/goldsrc/entities/behaviour.hpp"

// `func_pushable`: how it is shoved and pulled. `crate_physics.cpp` moves it.
namespace pmsim::goldsrc::crates {
namespace {

constexpr int can_break = 128;

CrateState& state_of(Entity& self) { return std::get<CrateState>(self.details); }

void hold_to_cap(Entity& self) {
    const float cap = 400 - std::min(self.keys->friction, 399.0F);
    Vec3& velocity = self.velocity;
    const float speed = std::sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
    if (speed > cap) velocity = {velocity.x * cap / speed, velocity.y * cap / speed, velocity.z};
}

/// By something that stands on it.
void press_down(Entity& self, const Vec3& velocity) {
    if (state_of(self).water_level > 0) self.velocity.z = narrow(self.velocity.z + velocity.z * 0.1);
}

void shove_by(Entity& self, const Entity& other) {
    const auto* rider = std::get_if<CrateState>(&other.details);
    if (rider != nullptr && rider->grounded && entity_in(rider->ground) == self.slot)
        return press_down(self, other.velocity);
    self.velocity += level(other.velocity) * 0.25F;
    hold_to_cap(self);
}

/// The anniversary rules end the object boost.
void pull_gently(Entity& self, const Vec3& velocity, float share) {
    for (const std::size_t axis : {0, 1}) {
        const float gain = velocity[axis] * share;
        if (std::abs(std::trunc(self.velocity[axis])) < std::abs(std::trunc(velocity[axis] - gain)))
            self.velocity[axis] += gain;
    }
    hold_to_cap(self);
}

bool wants_to_push(const Scene& scene) {
    const bool uses = scene.buttons.has(Button::use);
    return scene.rules.pulls_crates_gently ? !uses : uses || scene.buttons.has(Button::forward);
}

/// A pull has no cap and hands the crate's speed back, so it nearly doubles both at each step: the object boost.
void shove_by_player(Scene& scene, Entity& self, bool is_pull) {
    Player& player = scene.player;
    if (player.grounded && entity_in(player.ground) == self.slot) return press_down(self, player.velocity);
    if ((!player.grounded && state_of(self).water_level == 0) || (!is_pull && !wants_to_push(scene))) return;
    scene.tell([&] { return (is_pull ? "the player pulls " : "the player shoves ") + title_of(self); });
    const float share = player.grounded ? 1 : 0.1F;
    if (is_pull && scene.rules.pulls_crates_gently)
        return pull_gently(self, player.velocity, share * (scene.seconds * 15));
    self.velocity += level(player.velocity) * share;
    if (!is_pull) hold_to_cap(self);
    player.velocity = {self.velocity.x, self.velocity.y, player.velocity.z};
}

void set_up(Scene& scene, Entity& self) {
    self.details = CrateState{};
    scene.moving().place(self, self.origin + Vec3{0, 0, 1});
}

void on_use(Scene& scene, Entity& self, const Use& use) {
    if (use.activator.is_player) {
        if (!is_zero(scene.player.velocity)) shove_by_player(scene, self, true);
    } else if (self.has_flag(can_break)) {
        breakables::shatter(scene, self);
    }
}

void on_touch(Scene& scene, Entity& self) { shove_by_player(scene, self, false); }

}  // namespace

void collide(Scene& scene, Entity& self, Slot<Solid> struck) {
    if (!struck && self.feels_touch) on_touch(scene, self);
    const EntitySlot slot = entity_in(struck);
    if (!slot) return;
    const Entity& other = scene.table()[slot];
    if (self.feels_touch) shove_by(self, other);
    if (other.kind == EntityClass::crate && other.feels_touch) shove_by(scene.table().stir(slot), self);
}

constexpr Behaviour crate{.set_up = set_up,
                          .use = on_use,
                          .touch = on_touch,
                          .answers_use_key = [](const Entity&) { return true; },
                          .keeps_angles = true};

}  // namespace pmsim::goldsrc::crates
