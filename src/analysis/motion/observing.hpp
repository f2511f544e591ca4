#pragma once

#include <vector>

#include "analysis/motion/motion.hpp"
#include "analysis/observer/observer.hpp"

namespace pmsim {

/// Watches motion that pmsim did not make, over the `network` of `stage`. Time counts from its first row.
std::vector<MethodSummary> observe(Motion& motion, const Scenario& stage, ObserverOutputs outputs);

}  // namespace pmsim
