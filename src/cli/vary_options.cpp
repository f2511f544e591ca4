#include "cli/vary_options.hpp"

#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "sweep/grid/varying.hpp"

namespace pmsim::cli {

Option VaryOptions::option(bool required) {
    return {"--vary", "PATH=LIST",
            "Try each value of a list (20,60,100) or a range (FIRST:LAST:STEP); the last --vary changes fastest",
            &lists, required};
}

Grid VaryOptions::grid(const ScenarioSource& source, bool observes) const {
    std::vector<Override> paths;
    paths.reserve(lists.size());
    for (const std::string& text : lists) paths.push_back(split_assignment("--vary", "PATH=LIST", text));
    Grid grid = grid_over(source, paths);
    warn(idle_setting_warnings(source, grid, observes));
    return grid;
}

}  // namespace pmsim::cli
