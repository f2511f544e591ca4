#pragma once

#include <array>
#include <vector>

#include "engines/goldsrc/collision/placed_model.hpp"
#include "engines/goldsrc/entities/table.hpp"

namespace pmsim::goldsrc {

/// An entity near some place, with all that a query needs of it.
struct Neighbour {
    LaneBox reach;  ///< Holds its box, and every origin at which the player meets its model.
    LaneBox box;
    PlacedModel model;
    TreeKey key;
    EntitySlot slot;
};

/// Each list is in tree order.
struct Neighbours {
    std::vector<Neighbour> solids;
    std::vector<Neighbour> liquids;
    std::vector<Neighbour> ladders;
    std::vector<Neighbour> triggers;
};

/// Each has its own neighbours kept, so that none drives out another's.
enum class Asker : std::uint8_t { player, players_cube, others };

/// A run's entities, and where they are. Whatever moves one, turns it or changes how it is met goes through here, so
/// that a list of neighbours is kept only for as long as nothing in its region has changed.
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

    /// At least all whose `reach` touches the region. Valid until an entity changes, or the same one asks again.
    const Neighbours& around(Asker asker, const LaneBox& region) {
        Neighbourhood& kept = neighbourhoods_[static_cast<std::size_t>(asker)];
        if (!kept.vicinity.covers(region)) [[unlikely]]
            gather(kept, region);
        return kept.neighbours;
    }

    /// At least all whose box touches the region, the absent ones too, in order of slot. Valid until the next call.
    const std::vector<std::uint32_t>& positions_near(const Box& region);

    void arrange(const EntityPoses& poses);
    void transfer(Transfer& state);

private:
    struct Neighbourhood {
        Vicinity vicinity;
        Neighbours neighbours;
    };

    void gather(Neighbourhood& kept, const LaneBox& region);
    void note_change(const Entity& entity);
    void forget_near(const Box& reach);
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
