#pragma once

#include "engines/goldsrc/entities/scene.hpp"

// How entities set one another off.
namespace pmsim::goldsrc {

/// Counts one use for as long as it lasts. Throws an `Error` that names the loop if the uses of a frame have no end.
class ChainLink {
public:
    ChainLink(Scene& scene, EntitySlot slot);
    ChainLink(const ChainLink&) = delete;
    ChainLink& operator=(const ChainLink&) = delete;
    ~ChainLink() { chain_.pop_back(); }

private:
    std::vector<EntitySlot>& chain_;
};

void use_entity(Scene& scene, EntitySlot slot, const Use& use);
/// Uses every entity of that name, in order of slot.
void fire(Scene& scene, EntityName name, const Use& use);
/// Marks those that its `killtarget` names and fires its `target`, now or after its `delay`.
void fire_targets(Scene& scene, const Entity& self, const Activator& activator, UseType type = UseType::toggle);

/// It loses its name and feels no touch, but stays solid until its next turn.
void mark(Entity& entity);
/// Whether it waits for a `master`.
bool is_locked(const Scene& scene, const Entity& entity);
/// For the few classes that obey the type of a use.
inline bool is_wanted(UseType type, bool is_on) { return type != (is_on ? UseType::on : UseType::off); }

/// A new entity with the keys of `maker`. Throws an `Error` if there is no room for one.
Entity& make_entity(Scene& scene, EntityClass kind, const Entity& maker, EntityName name = {});

}  // namespace pmsim::goldsrc
