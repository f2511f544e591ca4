#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "engines/goldsrc/entities/entity.hpp"
#include "engines/goldsrc/entities/slot_set.hpp"

namespace pmsim::goldsrc {

/// One run's entities by slot. It knows which have work to do and which differ from the start, so that neither a frame
/// nor a snapshot pays for the rest. A reference to an entity stays valid while others are made.
class EntityTable {
public:
    explicit EntityTable(const EntityList& list);

    [[nodiscard]] const EntityList& list() const { return *list_; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(of_file_.size() + beyond_.size()); }

    const Entity& operator[](EntitySlot slot) const {
        const std::size_t position = slot.position();
        return position < of_file_.size() ? of_file_[position] : beyond_[position - of_file_.size()];
    }

    /// The one way to change an entity. The reference serves until the frame ends.
    Entity& stir(EntitySlot slot);
    /// Null once it has been freed.
    [[nodiscard]] const Entity* find(Handle handle) const;

    /// The first later than `after` that has the name, or none.
    [[nodiscard]] EntitySlot next_named(EntityName name, EntitySlot after = {}) const;
    /// The first later than `after` that has work or has been stirred in this frame, or none.
    [[nodiscard]] EntitySlot next_awake(EntitySlot after) const { return awake_.next(after); }

    /// A new entity that is absent and has no keys of its own, or null if there is no room. `time` is the server's.
    Entity* make(EntityClass kind, const MapEntity& keys, EntityName name, double time);
    void free(Entity& entity, double time);

    /// Makes the present state the start.
    void fix_start();
    /// Brings `poses` up to date with this frame, and lets the entities that have no work sleep.
    void end_frame(EntityPoses& poses);
    /// Writes `poses` afresh.
    void describe(EntityPoses& poses) const;

    void save(Transfer& state);
    /// `on_change` is called for each entity that it has put back.
    void restore(Transfer& state, const std::function<void(const Entity&)>& on_change);

private:
    struct Start {
        std::vector<Entity> entities;
        std::shared_ptr<const std::vector<EntityPose>> poses;
    };

    Entity& at(EntitySlot slot);
    [[nodiscard]] Entity start_of(EntitySlot slot) const;
    void describe(EntitySlot slot, EntityPoses& poses) const;

    const EntityList* list_;
    std::vector<Entity> of_file_;
    std::deque<Entity> beyond_;
    std::uint32_t made_count_ = 0;
    std::shared_ptr<const Start> start_;

    // These follow from the entities.
    SlotSet stirred_;  ///< Since the start.
    SlotSet awake_;
    SlotSet free_;
    SlotSet named_copies_;
};

}  // namespace pmsim::goldsrc
