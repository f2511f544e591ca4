#include "cli/vary_options.hpp"

#include <utility>

#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "core/in_place.hpp"
#include "sweep/grid/clashes.hpp"

namespace pmsim::cli {

Option VaryOptions::option(bool required) {
    return {"--vary", "PATH=LIST", "Try each of 20,60,100 or of FIRST:LAST:STEP; the last --vary changes fastest",
            &lists, required};
}

Grid VaryOptions::grid(const ScenarioSource& source) const {
    // A param may be used by nothing but the values of another axis.
    std::string all_values;
    for (const std::string& text : lists) all_values += split_assignment("--vary", "PATH=LIST", text).value + " ";

    std::vector<Axis> axes;
    for (const std::string& text : lists) {
        const Override vary = split_assignment("--vary", "PATH=LIST", text);
        source.check_path(vary.path, all_values);
        for (const Override& setting : source.overrides()) {
            if (setting.value != "null" && are_rivals(setting.path, vary.path))
                warn_of("--set " + setting.path + " has no effect beside --vary " + vary.path);
        }
        axes.push_back(in_place("--vary " + vary.path, [&] { return Axis(vary.path, vary.value); }));
    }
    Grid grid(std::move(axes));
    check_axes_apart(source, grid);
    return grid;
}

}  // namespace pmsim::cli
