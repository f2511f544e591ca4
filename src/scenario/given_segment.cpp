#include "scenario/given_segment.hpp"

#include <utility>

#include "core/text.hpp"
#include "scenario/readers/readers.hpp"

namespace pmsim {

GivenSegment read_given_segment(const Json& item, const std::string& name, const Scenario& scenario) {
    const std::filesystem::path file = name;
    FileCache none;
    Reading reading{.file = file,
                    .files = none,
                    .engine = scenario.engine,
                    .param_names = names_of(scenario.params),
                    .param_value = [&](std::size_t index) { return scenario.params[index].value; },
                    .root = &item,
                    .shapes = scenario.shapes.get(),
                    .entities = scenario.setup.world->entities.get(),
                    .world = scenario.setup.world};
    auto plan = read_lone_segment(Node(item, *find_setting(input_keys(), "usercmds"), reading), *scenario.columns);
    return {std::move(plan), std::move(reading.notes.warnings), reading.notes.wants_details};
}

}  // namespace pmsim
