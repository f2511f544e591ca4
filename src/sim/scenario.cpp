#include "pmsim/sim/scenario.hpp"

#include "core/text.hpp"

namespace pmsim {

Expression compile_for(const Scenario& scenario, std::string_view text) {
    const std::vector<std::string_view> params = names_of(scenario.params);
    const auto param_value = [&](std::size_t index) { return scenario.params[index].value; };
    return {text, {*scenario.columns, params, param_value, scenario.shapes.get()}};
}

}  // namespace pmsim
