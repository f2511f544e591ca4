#pragma once

// A time that is a sum of frames falls a hair to either side of a round number, so limits have a microsecond's grace.
namespace pmsim {

inline constexpr double timer_grace = 1e-6;

constexpr bool reaches(double seconds, double limit) { return seconds >= limit - timer_grace; }
constexpr bool passes(double seconds, double limit) { return seconds > limit + timer_grace; }

}  // namespace pmsim
