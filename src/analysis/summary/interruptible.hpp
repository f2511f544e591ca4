#pragma once

#include "pmsim/analysis/summary.hpp"

#include "core/interrupt_check.hpp"

namespace pmsim {

Summary summarise(const Scenario& scenario, const InterruptCheck& check);

}  // namespace pmsim
