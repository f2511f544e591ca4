#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/diff/diff.hpp"
#include "cli/subcommand.hpp"

namespace pmsim::cli {

/// How another program's trace is read.
struct ConventionOptions {
    std::optional<double> scale;
    std::string axes;
    bool feet = false;

    Option scale_option();
    Option axes_option();
    Option feet_option();

    [[nodiscard]] bool are_given() const { return scale || !axes.empty() || feet; }
    [[nodiscard]] Convention convention() const;
};

/// How `diff` and `test` compare traces.
struct DiffOptions {
    std::string columns;
    std::vector<std::string> tolerances;
    std::string align;
    ConventionOptions other;

    Option columns_option();
    Option tolerance_option();
    Option align_option();

    [[nodiscard]] bool are_given() const { return !columns.empty() || !tolerances.empty() || !align.empty(); }
    [[nodiscard]] DiffRules rules() const;
};

}  // namespace pmsim::cli
