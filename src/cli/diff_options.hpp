#pragma once

#include <string>
#include <vector>

#include "analysis/diff/diff.hpp"
#include "cli/subcommand.hpp"

namespace pmsim::cli {

/// How `diff` and `test` compare traces.
struct DiffOptions {
    std::string columns;
    std::vector<std::string> tolerances;
    std::string align;

    Option columns_option();
    Option tolerance_option();
    Option align_option();

    [[nodiscard]] bool are_given() const { return !columns.empty() || !tolerances.empty() || !align.empty(); }
    [[nodiscard]] DiffRules rules() const;
};

}  // namespace pmsim::cli
