#include "sweep/grid/varying.hpp"

#include <utility>

#include "core/in_place.hpp"
#include "core/text.hpp"
#include "sweep/grid/clashes.hpp"

namespace pmsim {

Grid grid_over(const ScenarioSource& source, std::span<const Override> lists) {
    // A param may be used by nothing but the values of another axis.
    std::string all_values;
    for (const Override& list : lists) all_values += list.value + " ";

    std::vector<Axis> axes;
    for (const Override& list : lists) {
        source.check_path(list.path, all_values);
        axes.push_back(in_place("--vary " + list.path, [&] { return Axis(list.path, list.value); }));
    }
    Grid grid(std::move(axes));
    check_axes_apart(source, grid);
    return grid;
}

std::vector<std::string> idle_setting_warnings(const ScenarioSource& source, const Grid& grid, bool observes) {
    std::vector<std::string> warnings;
    for (const Axis& axis : grid.axes()) {
        for (const Override& setting : source.overrides()) {
            if (setting.value != "null" && are_rivals(setting.path, axis.path()))
                warnings.push_back("--set " + setting.path + " has no effect beside --vary " + axis.path());
        }
        if (!observes && equal_ignoring_case(split(axis.path(), '.').front(), "network"))
            warnings.push_back("--vary " + axis.path() + " has no effect without --observe");
    }
    return warnings;
}

}  // namespace pmsim
