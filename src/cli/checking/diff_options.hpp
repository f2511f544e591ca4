#pragma once

#include <string>
#include <vector>

#include "pmsim/analysis/diff.hpp"

#include "cli/subcommand.hpp"

namespace pmsim::cli {

/// How `diff` and `test` compare traces.
struct DiffOptions {
    std::string columns;
    std::vector<std::string> tolerances;
    std::string align = "frame";

    Option columns_option();
    Option tolerance_option();
    Option align_option();

    [[nodiscard]] DiffRules rules() const;
};

}  // namespace pmsim::cli
