#include "engines/goldsrc/collision/still_world.hpp"

#include <algorithm>

namespace pmsim::goldsrc {
namespace {

template <class Item>
std::array<NearbyHulls<Item>, hull_count> for_each_hull(const Layer<Item>& layer) {
    return {{{layer, Hull::point}, {layer, Hull::standing}, {layer, Hull::ducked}, {layer, Hull::large}}};
}

}  // namespace

StillWorld::StillWorld(const World& world)
    : solids_(for_each_hull(world.solids)),
      liquids_(world.liquids, Hull::point),
      ladders_(for_each_hull(world.ladders)),
      triggers_(for_each_hull(world.triggers)) {}

bool StillWorld::is_solid(Lanes point) {
    const auto is_world = [](const auto& entry) {
        const Solid& solid = *entry.item;
        // The brushes of a .map's entity join the world, but one that the player can enter must not dry the water
        // there.
        return solid.model ? solid.model->is_world : solid.owner != Owner::map_entity || solid.meets_player();
    };
    return static_cast<bool>(solids(Hull::point).first_holding(point, is_world));
}

LiquidSample StillWorld::liquid_at(Lanes point) {
    LiquidSample sample;
    for (const auto& entry : liquids_.at(point)) {
        const Contents leaf = liquids_.contents(entry, point);
        if (leaf == Contents::empty) continue;
        const CompiledModel* model = entry.item->model.get();
        const bool is_first = sample.kind == Contents::empty;
        if (model != nullptr && !model->is_world) {
            // A map's entity names the liquid, but the current is still that of the world's leaf.
            if (is_first) sample.kind = entry.item->contents;
            continue;
        }
        if (model != nullptr && !is_liquid(leaf)) continue;
        if (model != nullptr || is_first) sample.current = model != nullptr ? leaf : entry.item->contents;
        if (is_first) sample.kind = is_current(sample.current) ? Contents::water : sample.current;
        sample.is_scenarios = entry.item->owner == Owner::scenario;
        break;
    }
    return is_liquid(sample.kind) && !is_solid(point) ? sample : LiquidSample{};
}

[[gnu::flatten]] Immersion StillWorld::immerse(Lanes waist, float feet, float eyes) {
    return immersion_by([&](Lanes point) { return liquid_at(point); }, waist, feet, eyes);
}

}  // namespace pmsim::goldsrc
