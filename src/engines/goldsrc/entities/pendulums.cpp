#include <algorithm>
#include <cmath>
#include <utility>

#include "engines/goldsrc/entities/health.hpp"
#include "engines/goldsrc/entities/movers.hpp"

// `func_pendulum`.
namespace pmsim::goldsrc::pendulums {
namespace {

constexpr int starts_on = 1;
constexpr int returns_home = 16;

PendulumState& state_of(Entity& self) { return std::get<PendulumState>(self.details); }
Vec3 middle_of(const Entity& self) { return self.keys->angles + hinge_axis(self) * (self.keys->distance * 0.5F); }
float held_to(float rate, float limit) { return rate > limit ? limit : std::max(rate, -limit); }

void stop(Entity& self) {
    state_of(self).rate = 0;
    self.spin = {};
    self.think = nullptr;
}

void stop_at(Scene& scene, Entity& self, const Vec3& angles) {
    scene.moving().set_angles(self, angles);
    stop(self);
}

void stop_at_home(Scene& scene, Entity& self) { stop_at(scene, self, self.keys->angles); }

void swing(Scene& scene, Entity& self) {
    PendulumState& state = state_of(self);
    const Vec3 axis = hinge_axis(self);
    const float seconds = scene.now - std::exchange(state.last_swing, scene.now);
    const float pull = narrow(self.speed * self.speed / (2 * std::abs(widen(self.keys->distance))));
    state.rate += dot(self.angles - middle_of(self), axis) > 0 ? -(pull * seconds) : pull * seconds;
    state.rate = held_to(state.rate, self.speed);
    self.spin = axis * state.rate;
    self.due = shortly_after(self.clock);

    const float damping = narrow(self.keys->damp * 0.001);
    if (damping == 0) return;
    state.limit -= damping * state.limit * seconds;
    if (state.limit < 30) return stop_at(scene, self, middle_of(self));
    state.rate = held_to(state.rate, state.limit);
}

void toggle(Scene& scene, Entity& self) {
    if (self.keys->distance == 0) return;
    PendulumState& state = state_of(self);
    scene.tell([&] { return title_of(self) + (state.rate == 0 ? " starts" : " stops"); });
    if (state.rate == 0) {
        self.schedule(shortly_after(self.clock), swing);
        state.last_swing = scene.now;
        state.limit = self.speed;
    } else if (self.has_flag(returns_home)) {
        // It turns the positive way wherever home is, and is put there when the time is up.
        self.spin = hinge_axis(self) * self.speed;
        self.schedule(self.clock + dot(self.angles - self.keys->angles, hinge_axis(self)) / self.speed, stop_at_home);
    } else {
        stop(self);
    }
}

void set_up(Scene& /*scene*/, Entity& self) {
    self.details = PendulumState{};
    self.speed = or_default(self.speed, 100);
    if (self.keys->distance != 0 && self.has_flag(starts_on)) self.schedule(shortly_after(1), toggle);
}

void on_use(Scene& scene, Entity& self, const Use& /*use*/) { toggle(scene, self); }

void on_touch(Scene& scene, Entity& self) {
    if (self.keys->distance != 0 && self.dmg > 0)
        fling(scene, self, std::abs(narrow(self.dmg * state_of(self).rate * 0.01)));
}

void on_blocked(Scene& scene, Entity& self, Blocker /*blocker*/) { state_of(self).last_swing = scene.now; }

}  // namespace

constexpr Behaviour pendulum{
    .set_up = set_up, .use = on_use, .touch = on_touch, .blocked = on_blocked, .keeps_angles = true};

}  // namespace pmsim::goldsrc::pendulums
