#pragma once

#include <string_view>

#include "pmsim/expr/expression.hpp"

#include "world/entity_list.hpp"

namespace pmsim {

/// For `Scope::find_entity`. `entities` is null unless the map is live.
AskedEntity find_asked_entity(const EntityList* entities, std::string_view name);

}  // namespace pmsim
