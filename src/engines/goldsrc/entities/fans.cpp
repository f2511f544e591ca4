#include <cmath>

#include "engines/goldsrc/entities/health.hpp"

// `func_rotating`.
namespace pmsim::goldsrc::fans {
namespace {

constexpr int starts_on = 1;
constexpr int turns_backward = 2;
constexpr int rolls = 4;
constexpr int pitches = 8;
constexpr int speeds_up_slowly = 16;
constexpr int flings = 32;

Vec3 axis_of(const Entity& self) {
    const Vec3 axis = self.has_flag(rolls) ? Vec3{0, 0, 1} : (self.has_flag(pitches) ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
    return self.has_flag(turns_backward) ? -axis : axis;
}

Vec3 gain_of(const Entity& self) {
    return axis_of(self) * (self.speed * or_default(narrow(self.keys->fanfriction / 100.0), 1));
}

/// A mover's clock runs only while something is due.
void keep_running(Scene& /*scene*/, Entity& self) { self.schedule(self.clock + 10, keep_running); }

void run_at(Scene& scene, Entity& self, const Vec3& spin) {
    self.spin = spin;
    keep_running(scene, self);
}

void speed_up(Scene& scene, Entity& self) {
    self.due = shortly_after(self.clock);
    self.spin += gain_of(self);
    if (std::trunc(largest_magnitude(self.spin)) >= std::trunc(self.speed))
        run_at(scene, self, axis_of(self) * self.speed);
}

void slow_down(Scene& scene, Entity& self) {
    self.due = shortly_after(self.clock);
    self.spin -= gain_of(self);
    if (dot(self.spin, axis_of(self)) <= 0) run_at(scene, self, {});
}

void toggle(Scene& scene, Entity& self) {
    scene.tell([&] { return title_of(self) + (is_zero(self.spin) ? " starts" : " slows down"); });
    if (!is_zero(self.spin)) {
        self.schedule(shortly_after(self.clock), slow_down);
    } else if (self.has_flag(speeds_up_slowly)) {
        self.schedule(shortly_after(self.clock), speed_up);
    } else {
        run_at(scene, self, axis_of(self) * self.speed);
    }
}

void set_up(Scene& /*scene*/, Entity& self) {
    self.speed = std::max(self.speed, 0.0F);
    if (self.has_flag(starts_on)) self.schedule(1.5F, toggle);
}

void on_use(Scene& scene, Entity& self, const Use& /*use*/) { toggle(scene, self); }

void on_touch(Scene& scene, Entity& self) {
    if (!self.has_flag(flings)) return;
    self.dmg = length(self.spin) / 10;
    fling(scene, self, self.dmg);
}

void on_blocked(Scene& scene, Entity& self, Blocker blocker) { crush(scene, self, self.dmg, blocker); }

}  // namespace

constexpr Behaviour fan{
    .set_up = set_up, .use = on_use, .touch = on_touch, .blocked = on_blocked, .keeps_angles = true};

}  // namespace pmsim::goldsrc::fans
