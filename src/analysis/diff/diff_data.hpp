#pragma once

#include "analysis/diff/diff.hpp"
#include "formats/text/json.hpp"

namespace pmsim {

/// What `verdict` and `evidence` tell, for a program to read.
Json diff_data(const TraceDiff& comparison);

}  // namespace pmsim
