#include "scenario/map/live_entities.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

#include "core/text.hpp"
#include "math/arithmetic.hpp"
#include "scenario/map/roles.hpp"

namespace pmsim::maps {
namespace {

struct LiveClass {
    std::string_view name;
    EntityClass kind;
    bool needs_brushes = true;
};

/// The other solid classes are walls.
constexpr auto live_classes = std::to_array<LiveClass>({
    {"func_door", EntityClass::sliding_door},
    {"func_water", EntityClass::water},
    {"func_door_rotating", EntityClass::hinged_door},
    {"func_button", EntityClass::button},
    {"func_rot_button", EntityClass::lever},
    {"func_plat", EntityClass::lift},
    {"func_platrot", EntityClass::turning_lift},
    {"func_train", EntityClass::train},
    {"func_rotating", EntityClass::fan},
    {"func_pendulum", EntityClass::pendulum},
    {"func_breakable", EntityClass::breakable},
    {"func_pushable", EntityClass::crate},
    {"func_illusionary", EntityClass::wall},
    {"func_ladder", EntityClass::wall},
    {"func_wall_toggle", EntityClass::switched_wall},
    {"func_conveyor", EntityClass::belt},
    {"trigger_push", EntityClass::push},
    {"trigger_teleport", EntityClass::teleport},
    {"trigger_gravity", EntityClass::gravity_zone},
    {"func_friction", EntityClass::friction_zone},
    {"trigger_hurt", EntityClass::hurt},
    {"trigger_multiple", EntityClass::repeating_trigger},
    {"trigger_once", EntityClass::single_trigger},
    {"trigger_transition", EntityClass::transition},
    {"trigger_changelevel", EntityClass::level_change, false},
    {"item_longjump", EntityClass::long_jump_item, false},
    {"trigger_counter", EntityClass::counter, false},
    {"trigger_relay", EntityClass::relay, false},
    {"trigger_auto", EntityClass::starter, false},
    {"trigger_changetarget", EntityClass::retargeter, false},
    {"multi_manager", EntityClass::manager, false},
    {"multisource", EntityClass::master, false},
});

constexpr std::size_t most_cues = 16;

/// Maps say "for ever" and "deadly" with any row of nines, so these keys have no limit but that of the arithmetic.
float amount_in(std::string_view text) {
    constexpr double largest = 1e18;
    const double value = leading_number(text).value_or(0);
    return std::isnan(value) ? 0 : narrow(std::clamp(value, -largest, largest));
}

void read_numbers(const Entity& entity, MapEntity& read) {
    for (const auto& [key, member] : std::initializer_list<std::pair<std::string_view, float MapEntity::*>>{
             {"speed", &MapEntity::speed},
             {"wait", &MapEntity::wait},
             {"delay", &MapEntity::delay},
             {"lip", &MapEntity::lip},
             {"height", &MapEntity::height},
             {"distance", &MapEntity::distance},
             {"rotation", &MapEntity::rotation},
             {"dmg", &MapEntity::dmg},
             {"health", &MapEntity::health},
             {"healthvalue", &MapEntity::healthvalue},
             {"fanfriction", &MapEntity::fanfriction},
             {"damp", &MapEntity::damp},
             {"friction", &MapEntity::friction},
             {"buoyancy", &MapEntity::buoyancy},
             {"gravity", &MapEntity::gravity},
             {"modifier", &MapEntity::modifier}}) {
        read.*member = amount_in(entity.text(key));
    }
    read.spawnflags = entity.whole("spawnflags");
    read.skin = skin_of(entity);
    read.count = entity.whole("count");
    read.damagetype = entity.whole("damagetype");
    read.material = entity.whole("material");
    read.triggerstate = entity.whole("triggerstate");
}

}  // namespace

EntityClass class_of(const Entity& entity, bool has_model) {
    const auto* found = std::ranges::find(live_classes, entity.classname(), &LiveClass::name);
    if (found != live_classes.end()) return has_model || !found->needs_brushes ? found->kind : EntityClass::inert;
    return has_model && is_listed_as_solid(entity.classname()) ? EntityClass::wall : EntityClass::inert;
}

bool starts_solid(const Entity& entity) {
    constexpr int is_passable = 8;
    const bool slides = entity.classname() == "func_door" || entity.classname() == "func_water";
    return slides ? entity.whole("skin") == 0 && !entity.has_flag(is_passable) : is_solid_class(entity);
}

std::int32_t skin_of(const Entity& entity) {
    return entity.classname() == "func_ladder" ? ladder_skin : entity.whole("skin");
}

bool needs_model(const Entity& entity) {
    if (entity.classname() == "func_illusionary") return skin_of(entity) < static_cast<int>(Contents::empty);
    return class_of(entity, true) != EntityClass::inert || skin_of(entity) == ladder_skin;
}

void EntityListBuilder::add(const Entity& entity, EntityShape shape) {
    const EntityClass kind = class_of(entity, shape.model != nullptr);
    // Nothing can name such a one or wait for it, and its slot is never free, so the others keep their order without
    // it.
    if (kind == EntityClass::inert && !shape.model && !entity.find("targetname") && !entity.find("target")) return;

    MapEntity read{.number = static_cast<std::uint32_t>(entity.place),
                   .classname = printable(entity.classname().substr(0, 64)),
                   .label = printable(entity.text("targetname").substr(0, 64)),
                   .kind = kind,
                   .model = std::move(shape.model),
                   .model_number = shape.number,
                   .origin = shape.origin ? *shape.origin : narrow(widen(entity.vector("origin")) * scale_),
                   .angles = entity.angles()};
    read.is_solid = read.model && starts_solid(entity);
    read.direction = direction_of(entity.classname(), read.angles);
    // It has lost its angles like any wall, even where it is too plain to need its model.
    if (entity.classname() == "func_illusionary") read.angles = {};
    read_names(entity, read);
    read_numbers(entity, read);
    read.lip = narrow(read.lip * scale_);
    read.height = narrow(read.height * scale_);
    if (kind == EntityClass::manager) read.cues = cues_of(entity);

    append(std::move(read));

    constexpr int has_no_field = 1;
    if ((kind != EntityClass::lift && kind != EntityClass::turning_lift) || entity.has_flag(has_no_field)) return;
    const MapEntity& lift = entities_.back();
    append({.number = lift.number,
            .classname = "the field of " + lift.classname,
            .label = lift.label,
            .kind = EntityClass::lift_field});
}

void EntityListBuilder::append(MapEntity entity) {
    if (entities_.size() == limits::live_entities) {
        throw Error(fmt::format(R"(a live map is past the limit of {} entities; "entities": "frozen" keeps it still)",
                                limits::live_entities));
    }
    entities_.push_back(std::move(entity));
}

std::shared_ptr<const EntityList> EntityListBuilder::finish(std::string_view file, const Box& world_bounds) && {
    return std::make_shared<const EntityList>(std::string(file), std::move(entities_), std::move(names_), world_bounds);
}

EntityName EntityListBuilder::name_for(std::optional<std::string_view> text) {
    if (!text) return {};
    const auto [entry, is_new] =
        names_by_text_.emplace(*text, EntityName::at(static_cast<std::uint32_t>(names_.size())));
    if (is_new) names_.emplace_back(*text);
    return entry->second;
}

void EntityListBuilder::read_names(const Entity& entity, MapEntity& read) {
    read.name = name_for(entity.find("targetname"));
    read.target = name_for(entity.find("target"));
    read.killtarget = name_for(entity.find("killtarget"));
    read.master = name_for(entity.find("master"));
    read.netname = name_for(entity.find("netname"));
    read.message = name_for(entity.find("message"));
    read.landmark = name_for(entity.find("landmark"));
    read.new_target = name_for(entity.find("m_iszNewTarget"));
    read.has_global_state = entity.find("globalstate").has_value();
}

std::vector<Cue> EntityListBuilder::cues_of(const Entity& manager) {
    std::vector<Cue> cues;
    for (const auto& entry : manager.keys) {
        const std::string_view key = entry.first;
        if (cues.size() == most_cues || key == "wait" || is_key_of_every_entity(key)) continue;
        // An editor tells two keys of one name apart by what follows a #.
        cues.push_back({name_for(key.substr(0, key.find('#'))), amount_in(entry.second)});
    }
    std::ranges::stable_sort(cues, {}, &Cue::delay);
    return cues;
}

}  // namespace pmsim::maps
