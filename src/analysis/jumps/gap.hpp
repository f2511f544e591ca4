#pragma once

#include <optional>

#include "pmsim/engines/engine.hpp"

#include "analysis/jumps/flight.hpp"

namespace pmsim::jumps {

struct Gap {
    bool is_deep = false;  ///< Enough for edge friction.
    std::optional<double> edge;
    std::optional<double> block;
    bool is_uncrossed = false;  ///< Its far side can be jumped onto, and the player came down short of it.
};

/// Feels for the gap under a jump, along the axis on which it goes farther.
Gap probe_gap(Engine& engine, const Flight& flight, const Vec3d& landing);

/// The same for a jump onto a lower floor, whose face is felt for just below its own top.
Gap probe_drop(Engine& engine, const Flight& flight, const Vec3d& landing);

}  // namespace pmsim::jumps
