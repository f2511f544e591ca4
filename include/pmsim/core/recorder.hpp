#pragma once

#include <cstdint>
#include <string_view>

#include "pmsim/math/vector.hpp"

namespace pmsim {

/// Why a move lost its velocity, or more of it than one plane takes.
enum class Cause : std::uint8_t {
    head_on,
    crease,
    wedged,
    corner,
    turned_back,
    no_progress,
    too_many_planes,
    trapped,
    ends_in_solid,
    too_slow,
    body_rests,
};

/// One push toward where the keys point.
struct Acceleration {
    Vec3 direction;
    float wished_speed = 0;
    float limit = 0;  ///< What the room is measured up to. In the air it may be less than the wished speed.
    float room = 0;   ///< How far the speed falls short of that.
    float most = 0;   ///< That one step may gain.
};

/// Hears what an engine does within a frame, for `--explain` and `Frame::details`.
class Recorder {
public:
    virtual ~Recorder() = default;

    /// A stage has finished and left the player so.
    virtual void stage(std::string_view name, const Vec3& origin, const Vec3& velocity) = 0;

    /// The stage under way struck a plane of the named solid, which turned the velocity.
    virtual void impact(std::string_view solid, const Vec3& normal, const Vec3& before, const Vec3& after) = 0;

    /// The stage under way cut the velocity for this reason. `solid` names the one at fault, if no impact has.
    virtual void cause(Cause /*cause*/, std::string_view /*solid*/) {}
    /// The stage under way adds the smaller of the room and the most, if there is room.
    virtual void acceleration(const Acceleration& /*push*/) {}
    /// A move at a step may be tried twice from the same place. The later attempt stands, unless it is dropped.
    virtual void attempt_began(bool /*is_second*/) {}
    virtual void second_attempt_dropped() {}
    /// In the stage under way, an entity of the map did what the sentence says.
    virtual void deed(std::string_view /*sentence*/) {}

    /// In GoldSrc these stand round the movement proper of each step, which is where the speedrunning tools record it.
    virtual void move_began(const Vec3& /*origin*/, const Vec3& /*velocity*/) {}
    virtual void move_ended(const Vec3& /*origin*/, const Vec3& /*velocity*/) {}
};

}  // namespace pmsim
