#include "engines/goldsrc/entities/behaviour.hpp"
#include "engines/goldsrc/entities/firing.hpp"

// `trigger_counter`, `trigger_relay`, `trigger_auto` and `trigger_changetarget`.
namespace pmsim::goldsrc::relays {
namespace {

void set_up_counter(Scene& /*scene*/, Entity& self) {
    if (self.count == 0) self.count = 2;
}

void count_use(Scene& scene, Entity& self, const Use& use) {
    if (self.count <= 0) return;
    --self.count;
    if (self.count != 0 || is_locked(scene, self)) return;
    fire_targets(scene, self, use.activator);
    self.schedule(shortly_after(scene.now), vanish);
}

void pass_on(Scene& scene, Entity& self) {
    constexpr int acts_once = 1;
    const std::int32_t given = self.keys->triggerstate;
    const UseType type = given == 0 ? UseType::off : (given == 2 ? UseType::toggle : UseType::on);
    fire_targets(scene, self, {.entity = self.handle()}, type);
    if (self.has_flag(acts_once)) mark(self);
}

void on_relay_use(Scene& scene, Entity& self, const Use& /*use*/) { pass_on(scene, self); }

/// One that waits for a global state never fires, since nothing here sets one.
void set_up_starter(Scene& /*scene*/, Entity& self) {
    if (!self.keys->has_global_state) self.schedule(shortly_after(1), pass_on);
}

void retarget(Scene& scene, Entity& self, const Use& /*use*/) {
    if (const EntitySlot slot = scene.table().next_named(self.target))
        scene.table().stir(slot).target = self.keys->new_target;
}

}  // namespace

constexpr Behaviour counter{.set_up = set_up_counter, .use = count_use, .keeps_angles = true};
constexpr Behaviour relay{.use = on_relay_use, .keeps_angles = true};
constexpr Behaviour starter{.set_up = set_up_starter, .keeps_angles = true};
constexpr Behaviour retargeter{.use = retarget, .keeps_angles = true};

}  // namespace pmsim::goldsrc::relays
