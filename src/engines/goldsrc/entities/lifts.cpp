#include <utility>

#include "engines/goldsrc/entities/firing.hpp"
#include "engines/goldsrc/entities/health.hpp"
#include "engines/goldsrc/entities/movers.hpp"

// `func_plat` and `func_platrot`, and the field above one that calls it up.
namespace pmsim::goldsrc::lifts {
namespace {

constexpr int toggles = 1;

bool turns(const Entity& self) { return self.kind == EntityClass::turning_lift; }
Vec3 top_of(const Entity& self) { return self.keys->origin; }
Vec3 angles_at_top(const Entity& self) { return hinge_axis(self) * self.keys->rotation; }

Vec3 bottom_of(const Entity& self) {
    const Vec3 top = top_of(self);
    return {top.x, top.y, self.keys->height != 0 ? top.z - self.keys->height : top.z - self.size().z + 8};
}

void set_up(Scene& scene, Entity& self) {
    self.speed = or_default(self.speed, 150);
    self.state = self.name ? EntityState::top : EntityState::bottom;
    if (!self.name) scene.moving().place(self, bottom_of(self));
    if (self.name && turns(self)) scene.moving().set_angles(self, angles_at_top(self));
}

/// Just after it has set out, so that the turn takes as long as the way.
void turn_toward(Entity& self, const Vec3& angles) {
    const float seconds = self.due - self.clock;
    if (widen(seconds) >= 0.1) {
        self.spin = (angles - self.angles) / seconds;
    } else {
        self.spin = angles - self.angles;
        self.due = self.clock + 1;
    }
}

void stop_turning(Scene& scene, Entity& self, const Vec3& angles) {
    self.spin = {};
    scene.moving().set_angles(self, angles);
}

void arrive_at_bottom(Scene& scene, Entity& self) {
    set_state(scene, self, EntityState::bottom);
    if (turns(self)) stop_turning(scene, self, {});
}

void go_down(Scene& scene, Entity& self) {
    set_state(scene, self, EntityState::falling);
    go_to(scene, self, bottom_of(self), self.speed, arrive_at_bottom);
    if (turns(self)) turn_toward(self, {});
}

void arrive_at_top(Scene& scene, Entity& self) {
    set_state(scene, self, EntityState::top);
    if (!self.has_flag(toggles)) self.schedule(self.clock + 3, go_down);
    if (turns(self)) stop_turning(scene, self, angles_at_top(self));
}

void go_up(Scene& scene, Entity& self) {
    set_state(scene, self, EntityState::rising);
    go_to(scene, self, top_of(self), self.speed, arrive_at_top);
    if (turns(self)) turn_toward(self, angles_at_top(self));
}

void on_use(Scene& scene, Entity& self, const Use& use) {
    const bool is_at_bottom = self.state == EntityState::bottom;
    if (self.has_flag(toggles) ? !is_wanted(use.type, is_at_bottom) : std::exchange(self.is_spent, true)) return;
    if (self.state == EntityState::top) {
        go_down(scene, self);
    } else if (is_at_bottom && self.has_flag(toggles)) {
        go_up(scene, self);
    }
}

void on_blocked(Scene& scene, Entity& self, Blocker blocker) {
    crush(scene, self, 1, blocker);
    if (self.state == EntityState::rising) {
        go_down(scene, self);
    } else if (self.state == EntityState::falling) {
        go_up(scene, self);
    }
}

Handle lift_of(const Entity& zone) { return {EntitySlot::at(static_cast<std::uint32_t>(zone.slot.position()) - 1)}; }

void set_up_field(Scene& scene, Entity& zone) {
    const Entity& owner = scene.table()[lift_of(zone).slot];
    Box& bounds = zone.bounds;
    bounds = {owner.bounds.mins + Vec3{25, 25, 0}, owner.bounds.maxs + Vec3{25, 25, 8}};
    bounds.mins.z = bounds.maxs.z - (top_of(owner).z - bottom_of(owner).z + 8);
    for (const std::size_t axis : {0, 1}) {
        if (owner.size()[axis] > 50) continue;
        bounds.mins[axis] = (owner.bounds.mins[axis] + owner.bounds.maxs[axis]) / 2;
        bounds.maxs[axis] = bounds.mins[axis] + 1;
    }
    scene.moving().place(zone, top_of(owner));
}

void on_field_touch(Scene& scene, Entity& zone) {
    if (is_dead(scene.player) || scene.table().find(lift_of(zone)) == nullptr) return;
    Entity& owner = scene.table().stir(lift_of(zone).slot);
    if (owner.state == EntityState::bottom) {
        go_up(scene, owner);
    } else if (owner.state == EntityState::top) {
        owner.due = owner.clock + 1;
    }
}

}  // namespace

constexpr Behaviour lift{.set_up = set_up, .use = on_use, .blocked = on_blocked};
constexpr Behaviour field{.set_up = set_up_field, .touch = on_field_touch, .needs_only_boxes = true};

}  // namespace pmsim::goldsrc::lifts
