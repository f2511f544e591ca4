#pragma once

#include <array>
#include <span>

#include "engines/obstacle.hpp"
#include "world/nearby_planes.hpp"
#include "world/world.hpp"

namespace pmsim::idtech4 {

/// How far the box keeps from every surface.
inline constexpr float clearance = 0.25F;

struct Hit {
    float fraction = 1;
    Vec3 normal;
    Obstacle obstacle;
};

/// It is clear when it has no obstacle.
struct Trace : Hit {
    Vec3 end;
};

/// Doom 3's questions of a world, whose solids are the ladders and then the brushes. One belongs to each run, since it
/// remembers what is near the player. A box is measured from its origin, and is zero for a point.
class Tracer {
public:
    explicit Tracer(const World& world);

    /// A solid that the box starts inside never blocks it.
    Trace sweep(const Box& box, const Vec3& from, const Vec3& to);
    /// The hit of each solid that such a sweep meets, in order. Valid until the next call.
    std::span<const Hit> contacts(const Box& box, const Vec3& from, const Vec3& to);
    /// Touching does not count.
    bool is_in_solid(const Box& box, const Vec3& origin);
    bool is_in_water(const Vec3& point);

private:
    template <class Listener>
    void for_each_hit(const Box& box, const Vec3& from, const Vec3& to, Listener listener);

    NearbyPlanes<Ladder> ladders_;
    NearbyPlanes<Solid> brushes_;
    NearbyPlanes<Liquid> liquids_;
    std::array<Hit, 10> contacts_;
};

}  // namespace pmsim::idtech4
