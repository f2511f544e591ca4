#pragma once

#include <span>
#include <string>
#include <vector>

#include "view/figure.hpp"

namespace pmsim::view {

/// What `pmsim diff` finds between the first of some runs and each of the others.
struct Comparison {
    std::vector<Difference> differences;  ///< Their `track` is a position among the runs.
    std::vector<std::string> notes;
    std::vector<double> moments;  ///< Where the rows that the differences speak of lie on the axis.
};

/// Plays or reads the runs anew, each as far as its first difference. `axis` is the column that they are overlaid by.
Comparison compare_runs(std::span<const ViewInput* const> runs, const std::string& axis);

}  // namespace pmsim::view
