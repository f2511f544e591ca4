#pragma once

#include <string_view>

#include "world/world.hpp"

namespace pmsim {

/// What a box ran into, in an engine whose ladders are solid: a brush, a ladder, terrain or nothing.
struct Obstacle {
    Slot<Solid> brush;
    Slot<Ladder> ladder;
    bool is_terrain = false;

    static Obstacle of(Slot<Solid> slot) { return {slot, {}}; }
    static Obstacle of(Slot<Ladder> slot) { return {{}, slot}; }

    explicit operator bool() const { return brush || ladder || is_terrain; }
    [[nodiscard]] std::string_view name_in(const World& world) const {
        return brush ? world.solids.name_of(brush) : world.ladders.name_of(ladder);
    }
};

}  // namespace pmsim
