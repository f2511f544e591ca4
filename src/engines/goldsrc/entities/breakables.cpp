#include "engines/goldsrc/entities/firing.hpp"
#include "engines/goldsrc/entities/health.hpp"

// `func_breakable`.
namespace pmsim::goldsrc::breakables {
namespace {

constexpr int only_when_used = 1;
constexpr int breaks_when_run_into = 2;
constexpr int breaks_when_stood_on = 4;

bool is_unbreakable(const Entity& self) {
    constexpr int unbreakable_glass = 7;
    return self.keys->material == unbreakable_glass;
}

void drop_whatever_stands_on(Scene& scene, const Entity& self) {
    Box above = self.box;
    above.mins.z = self.box.maxs.z;
    above.maxs.z = self.box.maxs.z + 8;
    if (scene.has_player && touches(scene.player_box(), above)) scene.player.grounded = false;
    for (const EntitySlot slot : scene.table().list().crates()) {
        const Entity& crate = scene.table()[slot];
        if (crate.kind == EntityClass::crate && touches(crate.box, above))
            std::get<CrateState>(scene.table().stir(slot).details).grounded = false;
    }
}

void set_up(Scene& scene, Entity& self) {
    self.angles.y = 0;
    scene.moving().file(self);
}

void on_use(Scene& scene, Entity& self, const Use& /*use*/) { shatter(scene, self); }

void on_touch(Scene& scene, Entity& self) {
    if (is_unbreakable(self) || self.has_flag(only_when_used)) return;
    const float force = narrow(length(scene.player.velocity) * 0.01);
    if (self.has_flag(breaks_when_run_into) && force >= self.health) {
        mark(self);
        shatter(scene, self);
        damage(scene, force / 4, 0, &self.box);
    }
    // The game forgets the breakable's origin here.
    if (self.has_flag(breaks_when_stood_on) && scene.player_box().mins.z >= self.bounds.maxs.z - 2) {
        // The same delay then holds its targets back once more.
        self.delay = or_default(self.delay, 0.1F);
        self.schedule(self.clock + self.delay, shatter);
        self.feels_touch = false;
    }
}

}  // namespace

void shatter(Scene& scene, Entity& self) {
    if (is_unbreakable(self)) return;
    scene.events.add(Event::breakage);
    set_state(scene, self, EntityState::gone);
    drop_whatever_stands_on(scene, self);
    self.name = {};
    self.feels_touch = false;
    scene.moving().set_presence(self, passable_presence(self));
    fire_targets(scene, self, {});
    self.schedule(shortly_after(self.clock), vanish);
}

bool feels_hurts(const Entity& self) { return self.kind == EntityClass::breakable && !self.has_flag(only_when_used); }

void wear_down(Scene& scene, Entity& self, float amount, std::uint32_t kinds) {
    if (amount < 0 || is_unbreakable(self)) return;
    if ((kinds & damage_kind::club) != 0) amount *= 2;
    if ((kinds & damage_kind::poison) != 0) amount = narrow(amount * 0.1);
    self.health -= amount;
    if (self.health > 0) return;
    mark(self);
    shatter(scene, self);
}

constexpr Behaviour breakable{.set_up = set_up, .use = on_use, .touch = on_touch, .keeps_angles = true};

}  // namespace pmsim::goldsrc::breakables
