#include "engines/goldsrc/entities/firing.hpp"
#include "engines/goldsrc/entities/health.hpp"
#include "engines/goldsrc/entities/movers.hpp"

// `func_train`. Its corners are mostly of the class `path_corner`, but any entity with a name will do.
namespace pmsim::goldsrc::trains {
namespace {

// A corner's flags.
constexpr int waits_for_use = 1;
constexpr int teleports = 2;
constexpr int fires_once = 4;

TrainState& state_of(Entity& self) { return std::get<TrainState>(self.details); }
Vec3 spot_for(const Entity& self, const Vec3& corner) { return corner - centre_of(self.bounds); }

/// The slot of a corner that was killed may have gone to a delay, whose keys are only its maker's.
bool corner_has_flag(const Scene& scene, const TrainState& state, int flag) {
    const Entity& corner = scene.table()[state.corner];
    return corner.serial == 0 && corner.has_flag(flag);
}

void depart(Scene& scene, Entity& self);

void pause(Scene& scene, Entity& self) {
    TrainState& state = state_of(self);
    if (const EntityName message = scene.table()[state.corner].message) {
        fire(scene, message, {self.handle(), {.entity = self.handle()}});
        if (corner_has_flag(scene, state, fires_once)) scene.table().stir(state.corner).message = {};
    }
    if (corner_has_flag(scene, state, waits_for_use) || state.is_halted) {
        state.is_halted = true;
        self.due = 0;
    } else if (state.wait != 0) {
        self.schedule(self.clock + state.wait, depart);
    } else {
        depart(scene, self);
    }
}

void depart(Scene& scene, Entity& self) {
    const EntitySlot next = scene.table().next_named(self.target);
    if (!next) return;
    // Among corners in one spot it would go round for ever.
    const ChainLink link(scene, next);
    TrainState& state = state_of(self);
    const Entity& corner = scene.table()[next];
    scene.tell([&] { return title_of(self) + " sets out for " + title_of(corner); });
    self.target = corner.target;
    state.wait = corner.keys->wait;
    if (state.corner) self.speed = or_default(scene.table()[state.corner].speed, self.speed);
    state.corner = next;
    state.has_departed = true;
    if (!corner.has_flag(teleports)) return go_to(scene, self, spot_for(self, corner.origin), self.speed, pause);
    scene.moving().place(self, spot_for(self, corner.origin));
    pause(scene, self);
}

void set_up(Scene& /*scene*/, Entity& self) {
    self.speed = or_default(self.speed, 100);
    self.dmg = or_default(self.dmg, 2);
    self.details = TrainState{};
}

void on_use(Scene& scene, Entity& self, const Use& /*use*/) {
    TrainState& state = state_of(self);
    state.is_halted = !state.is_halted;
    if (!state.is_halted) return depart(scene, self);
    scene.tell([&] { return title_of(self) + " halts"; });
    self.due = 0;
    self.velocity = {};
    // So it resumes toward the same corner, but at that corner's speed.
    if (state.has_departed) self.target = scene.table()[state.corner].name;
}

void on_blocked(Scene& scene, Entity& self, Blocker blocker) {
    float& next_crush = state_of(self).next_crush;
    if (scene.now < next_crush) return;
    next_crush = scene.now + 0.5F;
    crush(scene, self, self.dmg, blocker);
}

}  // namespace

void go_to_first_corner(Scene& scene, Entity& self) {
    TrainState& state = state_of(self);
    state.corner = scene.table().next_named(self.target);
    const Entity corner = state.corner ? scene.table()[state.corner] : Entity{};
    self.target = corner.target;
    scene.moving().place(self, spot_for(self, corner.origin));
    state.is_halted = static_cast<bool>(self.name);
    if (!state.is_halted) self.schedule(shortly_after(self.clock), depart);
}

constexpr Behaviour train{.set_up = set_up, .use = on_use, .blocked = on_blocked, .keeps_angles = true};

}  // namespace pmsim::goldsrc::trains
