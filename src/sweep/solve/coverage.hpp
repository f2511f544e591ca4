#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sweep/solve/lattice.hpp"

namespace pmsim {

/// A value that `solve` has tried.
struct Verdict {
    double value = 0;
    bool holds = false;
};

/// Whether some verdicts lie closely enough together to be believed. A narrow interval or gap is seldom alone, so the
/// samples must be finer than it for as far around as the next few like it would lie.
struct Coverage {
    /// `verdicts` are in order, and their edges have been bisected.
    Coverage(std::span<const Verdict> verdicts, const Lattice& lattice);

    /// Neighbouring verdicts that want a sample between them, in order.
    std::vector<Interval> too_wide;
    /// Where intervals or gaps come one after another that are narrower than the samples may be.
    std::vector<Interval> too_fine;
};

}  // namespace pmsim
