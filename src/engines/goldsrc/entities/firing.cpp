#include "engines/goldsrc/entities/firing.hpp"

#include <algorithm>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "engines/goldsrc/entities/behaviour.hpp"

namespace pmsim::goldsrc {
namespace {

// The game itself runs out of stack or time long before either.
constexpr std::size_t longest_chain = 1000;
constexpr std::uint32_t most_uses_in_frame = 1 << 20;

[[noreturn]] void refuse_map(const Scene& scene, const std::string& fault) {
    throw Error(scene.world.entities->file() + ": frame " + std::to_string(scene.frame_number) + ": " + fault);
}

/// The first loop in the chain, or the whole chain if it has none.
std::string chain_text(const Scene& scene) {
    const std::vector<EntitySlot>& chain = scene.server.chain;
    auto first = chain.begin();
    auto last = chain.begin();
    while (last + 1 != chain.end() && std::find(chain.begin(), last, *last) == last) ++last;
    if (const auto earlier = std::find(chain.begin(), last, *last); earlier != last) first = earlier;

    constexpr std::ptrdiff_t most_shown = 12;
    std::string text = title_of(scene.table()[*first]);
    for (auto link = first + 1; link <= last && link - first < most_shown; ++link)
        text += " -> " + title_of(scene.table()[*link]);
    return last - first >= most_shown ? text + " -> ..." : text;
}

void fire_held_back(Scene& scene, Entity& self) {
    fire_targets(scene, self, self.activator, std::get<UseType>(self.details));
    vanish(scene, self);
}

void hold_back(Scene& scene, const Entity& self, const Activator& activator, UseType type) {
    Entity& timer = make_entity(scene, EntityClass::delay, self);
    timer.target = self.target;
    timer.details = type;
    if (activator.is_player) timer.activator = activator;
    timer.schedule(scene.now + self.delay, fire_held_back);
    scene.tell([&] { return title_of(self) + " will fire its targets in " + to_text(self.delay) + " s"; });
}

}  // namespace

ChainLink::ChainLink(Scene& scene, EntitySlot slot) : chain_(scene.server.chain) {
    chain_.push_back(slot);
    if (chain_.size() <= longest_chain && ++scene.use_count <= most_uses_in_frame) return;
    const std::string text = chain_text(scene);
    chain_.pop_back();
    refuse_map(scene, "its entities set one another off without end: " + text);
}

void use_entity(Scene& scene, EntitySlot slot, const Use& use) {
    const ChainLink link(scene, slot);
    if (const auto answer = behaviour_of(scene.table()[slot].kind).use) answer(scene, scene.table().stir(slot), use);
}

void fire(Scene& scene, EntityName name, const Use& use) {
    const auto caller = [&] { return use.caller.slot ? title_of(scene.table()[use.caller.slot]) : "the game"; };
    EntitySlot slot = scene.table().next_named(name);
    if (name && !slot) {
        scene.tell([&] {
            return caller() + " fires " + in_quotes(printable(scene.world.entities->text_of(name))) +
                   ", but nothing has that name";
        });
    }
    for (; slot; slot = scene.table().next_named(name, slot)) {
        scene.tell([&] { return caller() + " fires " + title_of(scene.table()[slot]); });
        use_entity(scene, slot, use);
    }
}

void fire_targets(Scene& scene, const Entity& self, const Activator& activator, UseType type) {
    const EntityName doomed = self.keys->killtarget;
    if (!self.target && !doomed) return;
    if (self.delay != 0) return hold_back(scene, self, activator, type);
    for (EntitySlot slot; (slot = scene.table().next_named(doomed, slot));) {
        scene.tell([&] { return title_of(self) + " kills " + title_of(scene.table()[slot]); });
        mark(scene.table().stir(slot));
    }
    fire(scene, self.target, {self.handle(), activator, type});
}

void mark(Entity& entity) {
    entity.name = {};
    entity.feels_touch = false;
    entity.is_marked = true;
}

bool is_locked(const Scene& scene, const Entity& entity) {
    const EntitySlot slot = scene.table().next_named(entity.keys->master);
    if (!slot) return false;
    const Entity& master = scene.table()[slot];
    if (master.kind != EntityClass::master || master.state == EntityState::on) return false;
    scene.tell([&] { return title_of(entity) + " is locked by " + title_of(master); });
    return true;
}

Entity& make_entity(Scene& scene, EntityClass kind, const Entity& maker, EntityName name) {
    Entity* made = scene.table().make(kind, *maker.keys, name, scene.server.time);
    if (made == nullptr)
        refuse_map(scene, "its entities make delays or copies without end, last at " + maker.keys->title());
    return *made;
}

}  // namespace pmsim::goldsrc
