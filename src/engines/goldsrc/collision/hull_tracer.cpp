#include "engines/goldsrc/collision/hull_tracer.hpp"

#include <algorithm>

namespace pmsim {
namespace {

template <class Item>
std::array<NearbyHulls<Item>, 3> for_each_hull(const Layer<Item>& layer) {
    return {{{layer, Hull::point}, {layer, Hull::standing}, {layer, Hull::ducked}}};
}

bool has_bevels(const Shape& shape) { return shape.slanted.size() > shape.face_count; }

/// A compiler merges the world's brushes, which buries the bevels between them and lets a sweep see that it has
/// stopped inside a neighbour. This does the same for a hit on one of several separate shapes.
[[gnu::noinline]] void close_seams(NearbyHulls<Solid>& nearby, Lanes from, Lanes to, HullTrace& trace) {
    if (has_bevels(trace.solid->shape))
        trace.normal = normal_past_bevel(*trace.solid, nearby.hull(), from, to, trace.normal);
    while (trace.fraction > 0 && nearby.first_holding(to_lanes(trace.end)) != nullptr) {
        trace.fraction = std::max(trace.fraction - 0.05F, 0.0F);
        trace.end = to_vector((to - from) * trace.fraction + from);
    }
}

}  // namespace

HullTracer::HullTracer(const World& world)
    : solids_(for_each_hull(world.solids)),
      liquids_(world.liquids, Hull::point),
      ladders_(for_each_hull(world.ladders)),
      triggers_(for_each_hull(world.triggers)) {}

[[gnu::flatten]] HullTrace HullTracer::sweep(NearbyHulls<Solid>& nearby, Lanes from, Lanes to) {
    const LaneBox path = spanning(from, to);
    HullTrace best{.end = to_vector(to)};
    for (const auto& entry : nearby.along(path)) {
        if (!touches(entry.reach, path)) continue;
        const HullSweep hit = sweep_hull(nearby.tree(entry), from - entry.origin, to - entry.origin);
        if (!(hit.fraction < best.fraction)) continue;
        const Vec3 end = to_vector((to - from) * hit.fraction + from);
        best = {hit.fraction, end, hit.normal, hit.started_solid, hit.all_solid, entry.item};
        if (hit.fraction > 0) continue;
        // The commonest hit, that of a player who rests on a plain brush, needs no correction.
        if (hit.started_solid || !has_bevels(entry.item->shape)) return best;
        break;
    }
    if (best.solid != nullptr && !best.solid->model) close_seams(nearby, from, to, best);
    return best;
}

bool HullTracer::is_solid(Lanes point) {
    const auto is_world = [](const Solid& solid) {
        // The brushes of a .map's entity join the world, but one that the player can enter must not dry the water
        // there.
        return solid.model ? solid.model->is_world : !solid.is_entity || solid.meets_player();
    };
    return solids(Hull::point).first_holding(point, is_world) != nullptr;
}

LiquidSample HullTracer::liquid_at(Lanes point) {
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
        break;
    }
    return is_liquid(sample.kind) && !is_solid(point) ? sample : LiquidSample{};
}

[[gnu::flatten]] Immersion HullTracer::immerse(Lanes waist, float feet, float eyes) {
    const auto sample = [&](float z) { return liquid_at(Lanes{waist[0], waist[1], z, 0}); };
    const LiquidSample at_feet = sample(feet);
    if (!is_liquid(at_feet.kind)) return {};
    if (!is_liquid(sample(waist[2]).kind)) return {at_feet, 1};
    return {at_feet, static_cast<std::uint8_t>(is_liquid(sample(eyes).kind) ? 3 : 2)};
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
