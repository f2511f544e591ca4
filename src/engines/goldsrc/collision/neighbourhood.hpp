#pragma once

#include <array>
#include <span>
#include <vector>

#include "engines/goldsrc/collision/placed_model.hpp"
#include "engines/goldsrc/entities/entity.hpp"
#include "engines/goldsrc/entities/slot_set.hpp"

namespace pmsim::goldsrc {

/// An entity near some place, with all that a query needs of it.
struct Neighbour {
    LaneBox reach;  ///< Holds its box, and every origin at which the player meets its model.
    LaneBox box;
    PlacedModel model;
    TreeKey key;
    EntitySlot slot;
};

/// The entities in one region, with a list in tree order for each `Presence` but absent. It is a cache, and is told of
/// every change to an entity.
class Neighbourhood {
public:
    /// True only if the path touches the `reach` of none. It is a quick test, which can miss a path that is clear.
    [[nodiscard]] bool is_clear(Presence presence, const LaneBox& path) const {
        return encloses(list_of(presence).clearing, path);
    }

    [[nodiscard]] bool covers(const LaneBox& path) const { return vicinity_.covers(path); }
    [[nodiscard]] Box region() const { return vicinity_.covered(); }
    /// Those that have changed since they were last added.
    [[nodiscard]] const SlotSet& outdated() const { return outdated_; }

    /// Empties it, and puts its region round the path.
    void move_to(const LaneBox& path);
    void forget();
    /// `reach` holds the entity's as it was and as it is.
    void note_change(EntitySlot slot, const LaneBox& reach) {
        if (vicinity_.touches(reach)) take_out(slot);
    }

    void add(Presence presence, const Neighbour& neighbour);
    void mark_up_to_date() { outdated_.clear(); }

    /// For a path that it covers. Empty if the path touches the `reach` of none.
    std::span<const Neighbour> along(Presence presence, const LaneBox& path);

private:
    struct List {
        LaneBox clearing = to_lanes(nowhere);
        std::vector<Neighbour> entries;
    };

    [[nodiscard]] const List& list_of(Presence presence) const {
        return lists_[static_cast<std::size_t>(presence) - 1];
    }
    List& list_of(Presence presence) { return lists_[static_cast<std::size_t>(presence) - 1]; }
    void take_out(EntitySlot slot);

    Vicinity vicinity_;
    std::array<List, 4> lists_;
    SlotSet outdated_;
};

}  // namespace pmsim::goldsrc
