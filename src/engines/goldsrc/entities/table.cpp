#include "engines/goldsrc/entities/table.hpp"

#include <algorithm>

namespace pmsim::goldsrc {
namespace {

/// The game's own table is full long before.
constexpr std::size_t most_slots_beyond_file = 4096;

Entity from_file(const MapEntity& keys, EntitySlot slot) {
    return {.keys = &keys,
            .slot = slot,
            .kind = keys.kind,
            .is_free = false,
            .origin = keys.origin,
            .angles = keys.angles,
            .bounds = keys.model ? keys.model->bounds : Box{},
            .name = keys.name,
            .target = keys.target,
            .message = keys.message,
            .speed = keys.speed,
            .delay = keys.delay,
            .dmg = keys.dmg,
            .health = keys.health,
            .count = keys.count};
}

/// Of the file's entity in that slot.
EntityPose pose_of(const Entity& entity) {
    if (entity.is_free || entity.serial != 0) return {entity.origin, entity.angles, {}, EntityState::gone};
    const bool moves = entity.state == EntityState::still && !(is_zero(entity.velocity) && is_zero(entity.spin));
    return {entity.origin, entity.angles, entity.velocity, moves ? EntityState::moving : entity.state,
            entity.is_solid()};
}

}  // namespace

EntityTable::EntityTable(const EntityList& list) : list_(&list) {
    of_file_.reserve(list.all().size());
    for (const MapEntity& keys : list.all()) of_file_.push_back(from_file(keys, EntitySlot::at(size())));
}

Entity& EntityTable::at(EntitySlot slot) {
    while (slot.position() >= size()) {
        beyond_.push_back({.slot = EntitySlot::at(size())});
        free_.set(beyond_.back().slot, true);
    }
    return const_cast<Entity&>((*this)[slot]);
}

Entity& EntityTable::stir(EntitySlot slot) {
    stirred_.set(slot, true);
    awake_.set(slot, true);
    Entity& entity = at(slot);
    if (auto* crate = std::get_if<CrateState>(&entity.details)) crate->is_settled = false;
    return entity;
}

const Entity* EntityTable::find(Handle handle) const {
    if (!handle.slot) return nullptr;
    const Entity& entity = (*this)[handle.slot];
    return !entity.is_free && entity.serial == handle.serial ? &entity : nullptr;
}

EntitySlot EntityTable::next_named(EntityName name, EntitySlot after) const {
    if (!name) return {};
    const auto has_name = [&](EntitySlot slot) { return slot > after && (*this)[slot].name == name; };
    const std::span<const EntitySlot> in_file = list_->named(name);
    const auto original = std::find_if(std::ranges::upper_bound(in_file, after), in_file.end(), has_name);
    const auto copy = std::find_if(std::ranges::upper_bound(named_copies_, after), named_copies_.end(), has_name);
    if (original == in_file.end()) return copy != named_copies_.end() ? *copy : EntitySlot();
    return copy != named_copies_.end() ? std::min(*original, *copy) : *original;
}

Entity* EntityTable::make(EntityClass kind, const MapEntity& keys, EntityName name, double time) {
    const auto reusable = std::ranges::find_if(free_, [&](EntitySlot slot) {
        const float freed = (*this)[slot].clock;
        return freed <= 2 || time - freed >= 0.5;
    });
    if (reusable == free_.end() && beyond_.size() >= most_slots_beyond_file) return nullptr;
    Entity& entity = stir(reusable != free_.end() ? *reusable : EntitySlot::at(size()));
    // It keeps the place of the slot's last entity, which is what a row shows of one that is gone.
    entity = {.keys = &keys,
              .slot = entity.slot,
              .serial = ++made_count_,
              .kind = kind,
              .is_free = false,
              .origin = entity.origin,
              .angles = entity.angles,
              .name = name};
    free_.set(entity.slot, false);
    named_copies_.set(entity.slot, static_cast<bool>(name));
    return &entity;
}

void EntityTable::free(Entity& entity, double time) {
    entity.is_free = true;
    entity.clock = narrow(time);
    entity.name = {};
    free_.set(entity.slot, true);
    named_copies_.set(entity.slot, false);
}

void EntityTable::fix_start() {
    std::vector<EntityPose> poses;
    poses.reserve(of_file_.size());
    for (const Entity& entity : of_file_) poses.push_back(pose_of(entity));
    Start start{of_file_, std::make_shared<const std::vector<EntityPose>>(std::move(poses))};
    start.entities.insert(start.entities.end(), beyond_.begin(), beyond_.end());
    start_ = std::make_shared<const Start>(std::move(start));
    stirred_.clear();
    awake_.keep_if([&](EntitySlot slot) { return has_work((*this)[slot]); });
}

Entity EntityTable::start_of(EntitySlot slot) const {
    return slot.position() < start_->entities.size() ? start_->entities[slot.position()] : Entity{.slot = slot};
}

void EntityTable::describe(EntitySlot slot, EntityPoses& poses) const {
    if (slot.position() < of_file_.size())
        poses.set(static_cast<std::uint32_t>(slot.position()), pose_of((*this)[slot]));
}

void EntityTable::describe(EntityPoses& poses) const {
    poses.reset(start_->poses);
    for (const EntitySlot slot : stirred_) describe(slot, poses);
}

void EntityTable::end_frame(EntityPoses& poses) {
    awake_.keep_if([&](EntitySlot slot) {
        describe(slot, poses);
        return has_work((*this)[slot]);
    });
}

void EntityTable::save(Transfer& state) {
    state(start_, made_count_);
    bool has_more = true;
    for (const EntitySlot slot : stirred_) {
        if (at(slot) != start_of(slot)) state(has_more, at(slot));
    }
    has_more = false;
    state(has_more);
}

void EntityTable::restore(Transfer& state, const std::function<void(const Entity&)>& on_change) {
    const auto put = [&](const Entity& entity) {
        at(entity.slot) = entity;
        awake_.set(entity.slot, has_work(entity));
        free_.set(entity.slot, entity.is_free);
        named_copies_.set(entity.slot, !entity.is_free && entity.serial != 0 && entity.name);
        on_change(entity);
    };
    const Start* own_start = start_.get();
    state(start_, made_count_);
    if (start_.get() == own_start) {
        for (const EntitySlot slot : stirred_) put(start_of(slot));
    } else {
        // A map with crates settles otherwise under other cvars.
        const auto count = std::max(size(), static_cast<std::uint32_t>(start_->entities.size()));
        for (std::uint32_t position = 0; position < count; ++position) put(start_of(EntitySlot::at(position)));
    }
    stirred_.clear();

    bool has_more = false;
    for (state(has_more); has_more; state(has_more)) {
        Entity entity;
        state(entity);
        put(entity);
        stirred_.set(entity.slot, true);
    }
}

}  // namespace pmsim::goldsrc
