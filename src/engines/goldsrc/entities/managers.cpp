#include <algorithm>
#include <span>

#include "engines/goldsrc/entities/behaviour.hpp"
#include "engines/goldsrc/entities/firing.hpp"

// `multi_manager`, which fires names in turn, and `multisource`, which is on while all its inputs are.
namespace pmsim::goldsrc::managers {
namespace {

void fire_cues(Scene& scene, Entity& self) {
    auto& [start, fired] = std::get<ManagerState>(self.details);
    const std::vector<Cue>& cues = self.keys->cues;
    const float elapsed = scene.now - start;
    for (; fired < cues.size() && cues[fired].delay <= elapsed; ++fired)
        fire(scene, cues[fired].name, {self.handle(), self.activator});
    if (fired < cues.size()) {
        self.due = start + cues[fired].delay;
        return;
    }
    self.state = EntityState::off;
    if (self.serial != 0) mark(self);
}

void set_up_manager(Scene& /*scene*/, Entity& self) { self.state = EntityState::off; }

void start_cues(Scene& scene, Entity& self, const Use& use) {
    constexpr int runs_as_copies = 1;
    if (self.state == EntityState::on) return;
    const bool makes_copy = self.has_flag(runs_as_copies) && self.serial == 0;
    Entity& runner = makes_copy ? make_entity(scene, EntityClass::manager, self, self.name) : self;
    runner.state = EntityState::on;
    runner.activator = use.activator;
    runner.details = ManagerState{scene.now};
    runner.schedule(scene.now, fire_cues);
}

std::span<MasterInput> inputs_of(Scene& scene, const Entity& self) {
    return std::ranges::equal_range(scene.server.inputs, self.slot, {}, &MasterInput::master);
}

/// One that waits for a global state is never on, since nothing here sets one.
void judge_inputs(Scene& scene, Entity& self) {
    const bool is_on = self.is_spent && !self.keys->has_global_state &&
                       std::ranges::all_of(inputs_of(scene, self), &MasterInput::is_set);
    const EntityState state = is_on ? EntityState::on : EntityState::off;
    if (state != self.state) set_state(scene, self, state);
}

void find_inputs(Scene& scene, Entity& self) {
    constexpr std::size_t most = 32;
    std::vector<MasterInput>& all = scene.server.inputs;
    const auto add_each = [&](auto counts) {
        for (std::uint32_t position = 0; self.name && position < scene.table().size(); ++position) {
            const Entity& other = scene.table()[EntitySlot::at(position)];
            if (other.is_free || !counts(other) || inputs_of(scene, self).size() == most) continue;
            all.insert(std::ranges::upper_bound(all, self.slot, {}, &MasterInput::master), {self.slot, other.handle()});
        }
    };
    add_each([&](const Entity& other) { return other.target == self.name; });
    add_each([&](const Entity& other) {
        return other.kind == EntityClass::manager && std::ranges::count(other.keys->cues, self.name, &Cue::name) > 0;
    });
    self.is_spent = true;
    judge_inputs(scene, self);
}

void set_up_master(Scene& /*scene*/, Entity& self) {
    self.state = EntityState::off;
    self.schedule(shortly_after(1), find_inputs);
}

void flip_input(Scene& scene, Entity& self, const Use& use) {
    if (const std::span<MasterInput> inputs = inputs_of(scene, self); !inputs.empty()) {
        // A caller that is no input flips the last one, as does any use that came through a delay.
        const auto found = std::ranges::find(inputs, use.caller, &MasterInput::source);
        MasterInput& input = found != inputs.end() ? *found : inputs.back();
        input.is_set = !input.is_set;
    }
    judge_inputs(scene, self);
    if (self.state == EntityState::on) fire(scene, self.target, {self.handle()});
}

}  // namespace

constexpr Behaviour manager{.set_up = set_up_manager, .use = start_cues, .keeps_angles = true};
constexpr Behaviour master{.set_up = set_up_master, .use = flip_input, .keeps_angles = true};

}  // namespace pmsim::goldsrc::managers
