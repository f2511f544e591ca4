#include "world/nearby_planes.hpp"

#include <gtest/gtest.h>

#include "engines/random_play.hpp"

namespace pmsim::test {
namespace {

std::vector<RoundedPlane<>> every_plane_of(const Shape& shape) {
    std::vector<Plane> exact;
    exact.reserve(6 + shape.slanted.size());
    for (int facing = 0; facing < 6; ++facing)
        exact.push_back(bounding_plane(shape.bounds, static_cast<Direction>(facing)));
    exact.insert(exact.end(), shape.slanted.begin(), shape.slanted.end());
    std::vector<RoundedPlane<>> planes;
    planes.reserve(exact.size());
    for (const Plane& plane : exact) planes.push_back({narrow(plane.normal), narrow(plane.dist)});
    return planes;
}

/// The planes of a solid that can decide a sweep, or nothing if one of them keeps the box more than a unit away.
std::optional<std::vector<Vec3>> deciding_normals(std::span<const RoundedPlane<>> planes, const Box& box,
                                                  const Vec3& from, const Vec3& to) {
    std::vector<Vec3> normals;
    for (const RoundedPlane<>& plane : planes) {
        const float start = plane.moved_out(box).height(from);
        const float end = plane.moved_out(box).height(to);
        if (std::min(start, end) > 1) return std::nullopt;
        if (std::max(start, end) > -1) normals.push_back(plane.normal);
    }
    return normals;
}

TEST(NearbyPlanes, LeavesOutOnlyWhatCannotDecideASweep) {
    constexpr Box box{{-16, -16, 0}, {16, 16, 72}};
    std::size_t solids_met = 0;
    for (unsigned seed = 1; seed <= 6; ++seed) {
        RandomPlay random(engines().front(), seed);
        const World world(random.room());
        NearbyPlanes<Solid> nearby(world.solids, 64);
        for (int i = 0; i < 200; ++i) {
            const Vec3 from = narrow(random.point(220, 120));
            const Vec3 to = from - narrow(random.point(20, 20));
            std::vector<std::pair<const Solid*, std::vector<Vec3>>> found;
            for (const auto& entry : nearby.along(box, from, to)) {
                if (auto normals = deciding_normals(nearby.planes(entry), box, from, to))
                    found.emplace_back(&nearby.item(entry), *normals);
            }
            decltype(found) wanted;
            for (const Solid& solid : world.solids.items()) {
                if (auto normals = deciding_normals(every_plane_of(solid.shape), box, from, to))
                    wanted.emplace_back(&solid, *normals);
            }
            ASSERT_EQ(found, wanted) << "seed " << seed << ", sweep " << i;
            solids_met += found.size();
        }
    }
    EXPECT_GT(solids_met, 500U);
}

}  // namespace
}  // namespace pmsim::test
