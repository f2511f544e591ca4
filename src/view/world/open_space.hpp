#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formats/map/source/file.hpp"

namespace pmsim::view {

/// The space that a Source map's compiler left open. It fills in all that is outside, so a face that looks onto none of
/// it is the back of a wall or lies against another.
class OpenSpace {
public:
    /// Throws an `Error`, now or later, for a fault in the map.
    explicit OpenSpace(std::string bytes);
    OpenSpace(const OpenSpace&) = delete;
    OpenSpace& operator=(const OpenSpace&) = delete;

    /// Whether any of it lies before a convex polygon whose corners go anticlockwise.
    bool lies_before(std::span<const Vec3> corners);

private:
    std::string bytes_;
    maps::vbsp::File file_;
    maps::Lump planes_;
    maps::Lump nodes_;
    maps::Lump leaves_;
    std::int32_t root_;
    /// A tree may share its nodes, so a small file could ask for any work. When these run out, all counts as open.
    std::int64_t cuts_left_ = 1 << 23;
};

}  // namespace pmsim::view
