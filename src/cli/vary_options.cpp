#include "cli/vary_options.hpp"

#include <utility>

#include <fmt/core.h>

#include "pmsim/core/error.hpp"

#include "cli/common_options.hpp"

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
        const auto [path, list] = split_assignment("--vary", "PATH=LIST", text);
        source.check_path(path, all_values);
        try {
            axes.emplace_back(path, list);
        } catch (const Error& error) {
            throw Error(fmt::format("--vary {}: {}", path, error.what()));
        }
    }
    return Grid(std::move(axes));
}

std::vector<Override> overrides_for(const Grid& grid, std::uint64_t combination) {
    std::vector<Override> overrides;
    overrides.reserve(grid.axes().size());
    for (std::string& value : grid.values(combination))
        overrides.push_back({grid.axes()[overrides.size()].path(), std::move(value)});
    return overrides;
}

}  // namespace pmsim::cli
