#include "world/hull_tracer.hpp"

#include <algorithm>

namespace pmsim {
namespace {

template <class Item>
std::array<NearbyHulls<Item>, 3> for_each_hull(const Layer<Item>& layer) {
    return {{{layer, Hull::point}, {layer, Hull::standing}, {layer, Hull::ducked}}};
}

template <class Item, class Filter>
const Item* first_holding(NearbyHulls<Item>& nearby, const Vec3& point, Filter counts) {
    for (const auto& entry : nearby.at(point)) {
        if (counts(*entry.item) && nearby.contents(entry, point) == Contents::solid) return entry.item;
    }
    return nullptr;
}

constexpr auto every_volume = [](const Volume&) { return true; };

}  // namespace

HullTracer::HullTracer(const World& world)
    : world_(&world),
      solids_(for_each_hull(world.solids)),
      liquids_(world.liquids, Hull::point),
      ladders_(for_each_hull(world.ladders)),
      triggers_(for_each_hull(world.triggers)) {}

HullTrace HullTracer::sweep(Hull hull, const Vec3& from, const Vec3& to) {
    NearbyHulls<Solid>& nearby = solids_[static_cast<std::size_t>(hull)];
    HullTrace best{.end = to};
    for (const auto& entry : nearby.along(from, to)) {
        const HullSweep hit = sweep_hull(nearby.tree(entry), from - entry.origin, to - entry.origin);
        if (hit.fraction < best.fraction) {
            best = {hit.fraction, (to - from) * hit.fraction + from, hit.normal, hit.started_solid, hit.all_solid,
                    entry.item};
        }
    }
    return best;
}

bool HullTracer::is_blocked(Hull hull, const Vec3& origin) {
    return first_holding(solids_[static_cast<std::size_t>(hull)], origin, every_volume) != nullptr;
}

bool HullTracer::is_solid(const Vec3& point) {
    const auto is_world = [](const Solid& solid) { return !solid.model || solid.model->is_world; };
    return first_holding(solids_[static_cast<std::size_t>(Hull::point)], point, is_world) != nullptr;
}

LiquidSample HullTracer::liquid_at(const Vec3& point) {
    if (world_->liquids.empty()) return {};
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
        if (model != nullptr || is_first) sample.current = model != nullptr ? leaf : entry.item->contents;
        if (is_first) sample.kind = is_current(sample.current) ? Contents::water : sample.current;
        break;
    }
    return is_liquid(sample.kind) && !is_solid(point) ? sample : LiquidSample{};
}

const Ladder* HullTracer::ladder_at(Hull hull, const Vec3& origin) {
    if (world_->ladders.empty()) return nullptr;
    return first_holding(ladders_[static_cast<std::size_t>(hull)], origin, every_volume);
}

const Trigger* HullTracer::trigger_at(Hull hull, const Vec3& origin, const Trigger* after) {
    if (world_->triggers.empty()) return nullptr;
    const auto is_later = [after](const Trigger& trigger) { return after == nullptr || &trigger > after; };
    return first_holding(triggers_[static_cast<std::size_t>(hull)], origin, is_later);
}

std::optional<Vec3> HullTracer::ladder_normal(const Ladder& ladder, const Vec3& origin) {
    constexpr Vec3 one{1, 1, 1};
    const Box bounds = grown(narrow(ladder.shape.bounds), one);
    // The game forgets a model's own origin when it finds the centre.
    const Vec3 centre = (bounds.mins + bounds.maxs) * 0.5F;
    const Vec3 shift = ladder.model ? ladder.model->origin : Vec3{};
    ladder_nodes_.clear();
    const HullLink root = append_hull(ladder, Hull::point, Vicinity().move_to(origin, centre, one), ladder_nodes_);
    return probe_hull({ladder_nodes_.data(), root}, origin - shift, centre - shift);
}

}  // namespace pmsim
