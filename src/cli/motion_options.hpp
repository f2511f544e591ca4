#pragma once

#include <string>
#include <variant>
#include <vector>

#include "analysis/motion/motion.hpp"
#include "cli/common_options.hpp"
#include "cli/diff_options.hpp"

namespace pmsim::cli {

/// The input of a command that takes a scenario, a trace or a recording.
struct MotionOptions {
    ScenarioOptions scenario;
    ConventionOptions other;

    Option file_option();

    [[nodiscard]] std::variant<ScenarioSource, Motion> open(Motion::Velocities velocities) const;
    /// One line that says what is worked out or assumed, and with `lacks`, what is left empty.
    void tell_of_gaps(const Motion& motion, const std::vector<std::string>& lacks) const;
};

}  // namespace pmsim::cli
