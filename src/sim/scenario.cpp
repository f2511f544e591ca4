#include "pmsim/sim/scenario.hpp"

#include <functional>

#include "core/text.hpp"
#include "sim/asked_entity.hpp"
#include "sim/named_place.hpp"
#include "world/world.hpp"

namespace pmsim {

Expression compile_for(const Scenario& scenario, std::string_view text) {
    const std::vector<std::string_view> params = names_of(scenario.params);
    const auto param_value = [&](std::size_t index) { return scenario.params[index].value; };
    const auto find_entity = std::bind_front(find_asked_entity, scenario.setup.world->entities.get());
    const auto place = [&](std::string_view name) { return find_place(scenario.setup.world, *scenario.engine, name); };
    return {text, {*scenario.columns, params, param_value, scenario.shapes.get(), find_entity, place}};
}

}  // namespace pmsim
