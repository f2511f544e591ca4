#include "world/entity_list.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "math/arithmetic.hpp"
#include "math/lanes.hpp"

namespace pmsim {
namespace {

constexpr Vec3 bounds_spread{1, 1, 1};

Box reach_of(const Layer<Volume>& parts, const Box& bounds, bool is_grown) {
    // A tree that only slanted planes close is not measured, and so seems endless.
    constexpr Vec3 farthest{1e9F, 1e9F, 1e9F};
    const Box filled = parts.empty() ? bounds : joined(parts.reach(), bounds);
    const Box reach = joined(filled, grown(is_grown ? bounds : filled, half_extents(Hull::standing)));
    return grown(Box{highest(reach.mins, -farthest), lowest(reach.maxs, farthest)}, bounds_spread * 2);
}

}  // namespace

Model::Model(std::vector<Volume> volumes, const Box& stored)
    : parts(std::move(volumes)), bounds(grown(stored, bounds_spread)), reach(reach_of(parts, bounds, is_compiled())) {}

std::string MapEntity::title() const {
    return classname + " " + (label.empty() ? "#" + std::to_string(number) : in_quotes(label));
}

EntityList::EntityList(std::string file, std::vector<MapEntity> entities, std::vector<std::string> names,
                       const Box& bounds)
    : file_(std::move(file)),
      entities_(std::move(entities)),
      names_(std::move(names)),
      named_(names_.size()),
      world_bounds_(grown(bounds, bounds_spread)) {
    for (std::uint32_t i = 0; i < names_.size(); ++i) names_by_text_.emplace(names_[i], EntityName::at(i));
    for (std::uint32_t i = 0; i < entities_.size(); ++i) {
        const MapEntity& entity = entities_[i];
        if (entity.name) named_[entity.name.position()].push_back(EntitySlot::at(i));
        if (entity.kind == EntityClass::crate) crates_.push_back(EntitySlot::at(i));
        homes_.push_back(entity.model ? shifted(entity.model->reach, entity.origin) : nowhere);
    }
    home_index_ = BoxIndex(homes_);
}

EntityName EntityList::name_for(std::string_view text) const {
    const auto found = names_by_text_.find(text);
    return found != names_by_text_.end() ? found->second : EntityName();
}

std::span<const EntitySlot> EntityList::named(EntityName name) const {
    return name ? std::span(named_[name.position()]) : std::span<const EntitySlot>();
}

EntitySlot EntityList::find(std::string_view text) const {
    // Mappers give a door's sound or a breakable's sprite the same name, to set both off at once.
    const auto rank = [&](EntitySlot slot) {
        return std::pair(!(*this)[slot].model, (*this)[slot].kind == EntityClass::inert);
    };
    if (const std::span<const EntitySlot> slots = named(name_for(text)); !slots.empty())
        return std::ranges::min(slots, {}, rank);
    const std::optional<double> number = text.starts_with('#') ? parse_number(text.substr(1)) : std::nullopt;
    const auto found = std::ranges::lower_bound(entities_, number.value_or(-1), {}, &MapEntity::number);
    if (found == entities_.end() || found->number != number) return {};
    return EntitySlot::at(static_cast<std::uint32_t>(found - entities_.begin()));
}

}  // namespace pmsim
