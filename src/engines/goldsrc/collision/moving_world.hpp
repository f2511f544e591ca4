#pragma once

#include <array>
#include <vector>

#include "engines/goldsrc/collision/neighbourhood.hpp"
#include "engines/goldsrc/entities/table.hpp"

namespace pmsim::goldsrc {

/// Each has its own neighbours kept, so that none drives out another's.
enum class Asker : std::uint8_t { player, players_cube, others };

/// A run's entities, and where they are. Whatever moves one, turns it or changes how it is met goes through here, so
/// that no `Neighbourhood` keeps it as it was.
class MovingWorld {
public:
    explicit MovingWorld(const EntityList& list);

    EntityTable& table() { return table_; }
    [[nodiscard]] const EntityTable& table() const { return table_; }
    ModelTracer& tracer() { return tracer_; }

    /// Works out its box, and puts it at the end of its cell's list.
    void file(Entity& entity);
    void place(Entity& entity, const Vec3& origin);
    // These leave its box and its place in the order as they were.
    void set_origin(Entity& entity, const Vec3& origin);
    void set_angles(Entity& entity, const Vec3& angles);
    void set_presence(Entity& entity, Presence presence);
    void free(Entity& entity, double time);

    /// Files the entity whose turn it is in a retouch.
    void retouch(EntitySlot slot);
    void end_pass() { order_.end_pass(); }
    /// For the player, who is filed but is no entity.
    Stamp next_stamp() { return order_.next(); }
    [[nodiscard]] TreeKey key_of(const Entity& entity) const {
        return {entity.cell, order_.stamp_of(entity.slot, entity.stamp)};
    }

    /// True only if `along` would be empty.
    [[nodiscard]] bool is_clear(Asker asker, Presence presence, const LaneBox& path) const {
        return neighbourhoods_[static_cast<std::size_t>(asker)].is_clear(presence, path);
    }

    /// At least all whose box touches the path, or whose model the player meets on it, in tree order. Valid until an
    /// entity changes, or the same one asks about another place.
    std::span<const Neighbour> along(Asker asker, Presence presence, const LaneBox& path);

    /// At least all whose box touches the region, the absent ones too, in order of slot. Valid until the next call.
    const std::vector<std::uint32_t>& positions_near(const Box& region);

    void arrange(const EntityPoses& poses);
    void transfer(Transfer& state);

private:
    void add_neighbour(Neighbourhood& neighbourhood, EntitySlot slot);
    void note_change(const Entity& entity);
    void wake_crates_in(const Box& reach);

    EntityTable table_;
    FilingOrder order_;

    // These follow from the entities.
    std::vector<Box> reaches_;  ///< By slot, for those of the file. The others have no shape.
    SlotSet strays_;            ///< Those that the list's index may miss, since they are not at home.
    std::array<Neighbourhood, 3> neighbourhoods_;
    std::vector<std::uint32_t> found_;
    ModelTracer tracer_;
};

}  // namespace pmsim::goldsrc
