#include "engines/goldsrc/entities/behaviour.hpp"
#include "engines/goldsrc/entities/firing.hpp"

// Whatever stands still: `func_wall` and its like, `func_wall_toggle` and `func_conveyor`.
namespace pmsim::goldsrc::walls {
namespace {

void set_up_switched(Scene& /*scene*/, Entity& wall) {
    wall.state = wall.is_solid() ? EntityState::on : EntityState::off;
}

void switch_wall(Scene& scene, Entity& wall, const Use& use) {
    if (is_wanted(use.type, wall.is_solid())) switch_to(scene, wall, !wall.is_solid(), Presence::solid);
}

void set_up_belt(Scene& /*scene*/, Entity& self) { self.speed = or_default(self.speed, 100); }

void reverse_belt(Scene& /*scene*/, Entity& self, const Use& /*use*/) { self.speed = -self.speed; }

}  // namespace

constexpr Behaviour plain{};
constexpr Behaviour switched{.set_up = set_up_switched, .use = switch_wall};
constexpr Behaviour belt{.set_up = set_up_belt, .use = reverse_belt};

}  // namespace pmsim::goldsrc::walls
