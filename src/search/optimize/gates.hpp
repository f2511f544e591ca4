#pragma once

#include <map>

#include "pmsim/core/frame.hpp"

#include "search/optimize/sketch.hpp"

namespace pmsim::search {

/// Gaining speed early in a sketch makes every later turn and jump come too late. So the legs after an edit can be
/// retimed as they are played: each ends where it ended before, and not after as many frames.
class Gates {
public:
    Gates() = default;
    /// For some of the legs from `first` up to `end`.
    Gates(const Sketch& sketch, std::size_t first, std::size_t end);

    /// Gives each leg that has yet to reach its gate the most frames that it may take.
    void stretch(Sketch& sketch) const;

    /// `row` is the last of `frames` that the leg at `index` has made. True if that has just ended it early.
    bool follow(Sketch& sketch, std::size_t index, std::uint64_t frames, const Frame& row);

private:
    /// A plane across the old path.
    struct Gate {
        Vec3 point;
        Vec3 normal;
        std::uint64_t least_frames = 0;
        std::uint64_t most_frames = 0;
    };

    std::map<std::size_t, Gate> gates_;
};

}  // namespace pmsim::search
