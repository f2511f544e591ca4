#pragma once

#include <string>

#include "analysis/diff/diff.hpp"

namespace pmsim {

/// One line: that the traces agree, or where they first differ.
std::string verdict(const TraceDiff& comparison);

/// What follows the verdict: the rows around the first difference, the largest difference in each column, and the
/// columns that only one trace has.
std::string evidence(const TraceDiff& comparison);

}  // namespace pmsim
