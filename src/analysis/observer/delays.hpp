#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/observer/observer.hpp"

// The search for the effective latency.
namespace pmsim::observer {

/// The delays to try, rising from 0 to past any that the link could cause.
std::vector<Microseconds> delays_for(const Network& network);

/// In seconds, to the millisecond. Nothing if the fit is still improving at the last delay.
std::optional<double> best_delay(std::span<const Microseconds> delays, std::span<const double> misfits);

}  // namespace pmsim::observer
