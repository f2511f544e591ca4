#include "world/world.hpp"

#include <algorithm>

namespace pmsim {
namespace {

bool begins_once_trigger(const Trigger& brush) { return brush.once && !brush.continues; }

std::vector<Trigger> numbered(std::vector<Trigger> brushes) {
    std::uint32_t once_count = 0;
    for (Trigger& brush : brushes) {
        if (begins_once_trigger(brush)) ++once_count;
        if (brush.once) brush.once_number = once_count - 1;
    }
    for (auto i = static_cast<std::uint32_t>(brushes.size()); i-- > 0;) {
        const bool is_last = i + 1 == brushes.size() || !brushes[i + 1].continues;
        brushes[i].last_brush = is_last ? Slot<Trigger>::at(i) : brushes[i + 1].last_brush;
    }
    return brushes;
}

}  // namespace

World::World(WorldParts parts)
    : solids(std::move(parts.solids)),
      liquids(std::move(parts.liquids)),
      ladders(std::move(parts.ladders)),
      triggers(numbered(std::move(parts.triggers))),
      once_count(std::ranges::count_if(triggers.items(), begins_once_trigger)),
      entities(std::move(parts.entities)),
      sites(std::move(parts.sites)),
      terrain(std::move(parts.terrain)),
      wiring(std::move(parts.wiring)) {}

}  // namespace pmsim
