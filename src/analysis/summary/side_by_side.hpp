#pragma once

#include <span>
#include <variant>
#include <vector>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/core/error.hpp"

#include "core/interrupt_check.hpp"

namespace pmsim {

/// What `summarise` returns or throws for each. They must be fit for one `Convoy`.
std::vector<std::variant<Summary, Error>> summarise_side_by_side(std::span<const Scenario> scenarios,
                                                                 const InterruptCheck& check);

}  // namespace pmsim
