#include "engines/goldsrc/collision/moving_world.hpp"

#include <algorithm>
#include <utility>

namespace pmsim::goldsrc {
namespace {

Box cube_about(const Vec3& centre, float half) { return grown(Box{centre, centre}, {half, half, half}); }

float farthest_side(const Box& box) { return std::max(largest_magnitude(box.mins), largest_magnitude(box.maxs)); }

/// The game's box for a turned model is a cube that may be too small for its corners.
Box filed_box(const Entity& entity) {
    if (!entity.is_turned()) return box_around(entity.bounds, entity.origin);
    return grown(cube_about(entity.origin, farthest_side(entity.bounds)), {1, 1, 1});
}

Box present_reach(const Entity& entity) {
    if (entity.is_free || entity.serial != 0 || entity.bounds == Box{}) return nowhere;
    const Model* model = entity.keys->model.get();
    if (model == nullptr) return entity.box;
    if (!entity.is_turned()) return joined(entity.box, shifted(model->reach, entity.origin));
    const float radius = length(highest(magnitudes(model->reach.mins), magnitudes(model->reach.maxs)));
    return joined(entity.box, cube_about(entity.origin, radius * 1.001F));
}

PlacedModel placed_model(const Entity& entity) {
    return {entity.kind == EntityClass::crate ? nullptr : entity.keys->model.get(), entity.bounds, entity.origin,
            entity.is_turned() ? std::optional(Basis::of(entity.angles)) : std::nullopt};
}

}  // namespace

MovingWorld::MovingWorld(const EntityList& list) : table_(list), reaches_(list.all().size(), nowhere) {}

void MovingWorld::file(Entity& entity) {
    entity.box = filed_box(entity);
    entity.cell = cell_of(entity.box, table_.list().world_bounds());
    entity.stamp = order_.next();
    note_change(entity);
}

void MovingWorld::place(Entity& entity, const Vec3& origin) {
    if (entity.presence == Presence::liquid) wake_crates_in(reaches_[entity.slot.position()]);
    entity.origin = origin;
    file(entity);
    if (entity.presence == Presence::liquid) wake_crates_in(reaches_[entity.slot.position()]);
}

void MovingWorld::set_origin(Entity& entity, const Vec3& origin) {
    entity.origin = origin;
    note_change(entity);
    if (entity.presence == Presence::liquid) wake_crates_in(reaches_[entity.slot.position()]);
}

void MovingWorld::set_angles(Entity& entity, const Vec3& angles) {
    entity.angles = angles;
    note_change(entity);
}

void MovingWorld::set_presence(Entity& entity, Presence presence) {
    const bool changes_liquid = entity.presence == Presence::liquid || presence == Presence::liquid;
    entity.presence = presence;
    note_change(entity);
    if (changes_liquid) wake_crates_in(reaches_[entity.slot.position()]);
}

void MovingWorld::free(Entity& entity, double time) {
    set_presence(entity, Presence::absent);
    table_.free(entity, time);
    note_change(entity);
}

void MovingWorld::retouch(EntitySlot slot) {
    order_.retouch(slot);
    const Entity& entity = table_[slot];
    if (entity.is_free || entity.serial != 0) return;
    if (filed_box(entity) != entity.box) file(table_.stir(slot));
    for (Neighbourhood& kept : neighbourhoods_) kept.note_change(slot, to_lanes(reaches_[slot.position()]));
}

void MovingWorld::note_change(const Entity& entity) {
    if (entity.slot.position() >= reaches_.size()) return;
    Box& reach = reaches_[entity.slot.position()];
    const LaneBox before = to_lanes(std::exchange(reach, present_reach(entity)));
    const LaneBox after = to_lanes(reach);
    for (Neighbourhood& kept : neighbourhoods_) kept.note_change(entity.slot, joined(before, after));
    strays_.set(entity.slot, !encloses(to_lanes(table_.list().home_of(entity.slot)), after));
}

void MovingWorld::wake_crates_in(const Box& reach) {
    for (const EntitySlot crate : table_.list().crates()) {
        if (touches(reaches_[crate.position()], reach)) table_.stir(crate);
    }
}

const std::vector<std::uint32_t>& MovingWorld::positions_near(const Box& region) {
    table_.list().homes().query(region, found_);
    for (const EntitySlot slot : strays_) {
        const auto position = static_cast<std::uint32_t>(slot.position());
        if (!touches(reaches_[position], region) || touches(table_.list().home_of(slot), region)) continue;
        found_.insert(std::ranges::lower_bound(found_, position), position);
    }
    std::erase_if(found_, [&](std::uint32_t position) { return !touches(reaches_[position], region); });
    return found_;
}

std::span<const Neighbour> MovingWorld::along(Asker asker, Presence presence, const LaneBox& path) {
    Neighbourhood& kept = neighbourhoods_[static_cast<std::size_t>(asker)];
    if (kept.is_clear(presence, path)) return {};
    if (!kept.covers(path)) {
        kept.move_to(path);
        for (const std::uint32_t position : positions_near(kept.region()))
            add_neighbour(kept, EntitySlot::at(position));
    }
    for (const EntitySlot slot : kept.outdated()) add_neighbour(kept, slot);
    kept.mark_up_to_date();
    return kept.along(presence, path);
}

void MovingWorld::add_neighbour(Neighbourhood& neighbourhood, EntitySlot slot) {
    const Entity& entity = table_[slot];
    const Box& reach = reaches_[slot.position()];
    const Box region = neighbourhood.region();
    if (entity.presence == Presence::absent || !touches(reach, region)) return;
    const PlacedModel model = placed_model(entity);
    // The reach of a model with slanted faces can be far too large.
    if (!touches(entity.box, region) && tracer_.is_clear_of(model, region)) return;
    neighbourhood.add(entity.presence, {to_lanes(reach), to_lanes(entity.box), model, key_of(entity), slot});
}

void MovingWorld::arrange(const EntityPoses& poses) {
    const auto put = [&](std::uint32_t position) {
        const EntityPose& pose = poses[position];
        const Entity& present = table_[EntitySlot::at(position)];
        if (present.origin == pose.origin && present.angles == pose.angles && present.is_solid() == pose.is_solid)
            return;
        Entity& entity = table_.stir(present.slot);
        entity.origin = pose.origin;
        entity.angles = pose.angles;
        entity.presence = pose.is_solid ? Presence::solid : Presence::absent;
        file(entity);
    };
    // Nothing ends a frame here, so whatever was ever put somewhere is still awake.
    for (EntitySlot slot; (slot = table_.next_awake(slot)) && slot.position() < poses.size();)
        put(static_cast<std::uint32_t>(slot.position()));
    for (const EntityPoses::Change& change : poses.changes()) put(change.position);
}

void MovingWorld::transfer(Transfer& state) {
    state(order_);
    if (!state.is_restoring()) return table_.save(state);
    for (Neighbourhood& kept : neighbourhoods_) kept.forget();
    table_.restore(state, [this](const Entity& entity) { note_change(entity); });
}

}  // namespace pmsim::goldsrc
