#pragma once

#include <string_view>

#include "pmsim/math/vector.hpp"

namespace pmsim {

/// Hears what an engine does within a frame, for `--explain`.
class Recorder {
public:
    virtual ~Recorder() = default;

    /// A stage has finished and left the player so.
    virtual void stage(std::string_view name, const Vec3& origin, const Vec3& velocity) = 0;

    /// The stage under way struck a plane of the named solid, which turned the velocity.
    virtual void impact(std::string_view solid, const Vec3& normal, const Vec3& before, const Vec3& after) = 0;
};

}  // namespace pmsim
