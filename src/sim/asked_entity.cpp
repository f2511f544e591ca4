#include "sim/asked_entity.hpp"

#include <algorithm>

#include "pmsim/core/error.hpp"

#include "core/entity_fields.hpp"
#include "core/text.hpp"

namespace pmsim {
namespace {

std::vector<EntityState> states_of(EntityClass kind) {
    using enum EntityState;
    using Class = EntityClass;
    if (kind == Class::sliding_door || kind == Class::water || kind == Class::hinged_door)
        return {shut, opening, open, closing, gone};
    if (kind == Class::button || kind == Class::lever) return {out, going_in, in, going_out, gone};
    if (kind == Class::lift || kind == Class::turning_lift) return {bottom, rising, top, falling, gone};
    if (kind == Class::train || kind == Class::fan || kind == Class::pendulum || kind == Class::crate)
        return {still, moving, gone};
    if (is_trigger(kind) || kind == Class::switched_wall || kind == Class::manager || kind == Class::master)
        return {on, off, gone};
    return {still, gone};
}

}  // namespace

AskedEntity find_asked_entity(const EntityList* entities, std::string_view name) {
    if (entities == nullptr) throw Error("only a live map has entities to ask about");
    const EntitySlot slot = entities->find(name);
    if (!slot && name.starts_with('#'))
        throw Error("the map has no entity " + in_quotes(name) + " that takes a part in a run");
    if (!slot) {
        std::vector<std::string_view> names;
        for (const MapEntity& entity : entities->all()) {
            if (!entity.label.empty()) names.push_back(entity.label);
        }
        std::ranges::sort(names);
        names.erase(std::unique(names.begin(), names.end()), names.end());
        throw Error(unknown_name("entity", name, names) +
                    (names.empty() ? "; none has a name, so give # and its number" : ""));
    }
    AskedEntity asked{static_cast<std::uint32_t>(slot.position())};
    for (const EntityState state : states_of((*entities)[slot].kind)) asked.states.push_back(state_name(state));
    return asked;
}

}  // namespace pmsim
