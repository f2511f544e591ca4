#pragma once

#include <optional>

#include "pmsim/core/frame.hpp"

#include "search/explore/key_index.hpp"
#include "world/entity_list.hpp"

namespace pmsim::search {

/// What matters to a search in the state of a live map. Telling all states apart would multiply its work by each door.
class MapState {
public:
    /// `entities` may be null, and `start` is row 0.
    MapState(const EntityList* entities, const Frame& start) : entities_(entities), start_(start.entities) {}

    /// Which entities that act from afar, or are acted on from afar, are not as they started.
    [[nodiscard]] Key progress(const Frame& row) const;
    /// Roughly where the movers near the player are, so that waiting for one is not taken for standing still.
    [[nodiscard]] Key surroundings(const Frame& row) const;
    /// The middle of something within reach of the use key. `pick` chooses among several.
    [[nodiscard]] std::optional<Vec3> something_to_use(const Frame& row, std::uint64_t pick);

private:
    [[nodiscard]] Box box_of(std::uint32_t position, const Frame& row) const;

    const EntityList* entities_;
    EntityPoses start_;
    std::vector<std::uint32_t> nearby_;
};

}  // namespace pmsim::search
