#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>

#include "scenario/map/source/filters.hpp"
#include "world/volume.hpp"

namespace pmsim::maps::vbsp {

/// Says what the triggers of one map become, and gathers their wiring.
class TriggerReader {
public:
    explicit TriggerReader(std::span<const Entity> entities) : names_(entities), filters_(entities, names_) {}

    /// Complete but for its place in space. Nothing for another entity, or for a trigger that can never act.
    /// The entities must come in order.
    std::optional<Trigger> read(const Entity& entity);
    /// Null unless the entity is a teleport that leads somewhere.
    const Entity* destination_of(const Entity& entity);

    /// Null if no trigger has wires.
    std::shared_ptr<const Wiring> finish() &&;

private:
    struct Pose {
        Vec3 origin;
        View view;
    };

    Trigger action_of(const Entity& entity);
    /// Read once, however many teleports lead there.
    const Pose& pose_of(const Entity& entity);
    Wires wires_of(const Entity& entity);

    Names names_;
    FilterList filters_;
    Wiring wiring_;
    std::map<std::size_t, Pose> poses_;
};

}  // namespace pmsim::maps::vbsp
