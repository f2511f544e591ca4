#include "cli/motion_options.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/core/error.hpp"

#include "analysis/motion/opening.hpp"
#include "cli/messages.hpp"

namespace pmsim::cli {

Option MotionOptions::file_option() {
    return {"INPUT", "", "A scenario, a script, a trace with at least time,x,y,z, or a recording; - is standard input",
            &scenario.file, true};
}

std::variant<ScenarioSource, Motion> MotionOptions::open(Motion::Velocities velocities) const {
    const std::vector<Override> settings = scenario.overrides();
    const Convention convention = other.convention();
    OpenedRun opened = open_run(scenario.file, settings);
    if (auto* table = std::get_if<TableReader>(&opened))
        return Motion(std::move(*table), settings, convention, velocities);
    if (other.are_given())
        throw Error("--scale, --axes and --feet describe a trace, and " + display_name(scenario.file) + " is not one");
    if (auto* recording = std::get_if<Recording>(&opened))
        return Motion(std::move(*recording), scenario.file, settings);
    return std::get<ScenarioSource>(std::move(opened));
}

void MotionOptions::tell_of_gaps(const Motion& motion, const std::vector<std::string>& lacks) const {
    std::vector<std::string> clauses = motion.guesses();
    clauses.insert(clauses.end(), lacks.begin(), lacks.end());
    if (!clauses.empty()) report(fmt::format("{}: {}", display_name(scenario.file), fmt::join(clauses, "; ")));
}

}  // namespace pmsim::cli
