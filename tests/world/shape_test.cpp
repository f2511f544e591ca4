#include "world/shape.hpp"

#include <gtest/gtest.h>

#include "math/arithmetic.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

TEST(Shape, AWedgesFaceHoldsItsLowEdge) {
    const Shape wedge = make_wedge({{0, 0, 0}, {4, 8, 3}}, Direction::plus_x);
    ASSERT_EQ(wedge.slanted.size(), 1U);
    EXPECT_EQ(wedge.slanted[0].normal, (Vec3d{0.6, 0, 0.8}));
    EXPECT_DOUBLE_EQ(wedge.slanted[0].dist, 2.4);
}

TEST(Shape, PointsAndPlanesGiveTheSameWedge) {
    const std::vector<Vec3d> points{{0, 0, 0}, {4, 0, 0}, {0, 0, 3}, {0, 8, 0}, {4, 8, 0}, {0, 8, 3}, {1, 1, 1}};
    const std::vector<Plane> planes{{{3, 0, 4}, 12}, {{-1, 0, 0}, 0}, {{0, 0, -2}, 0}, {{0, 1, 0}, 8}, {{0, -1, 0}, 0}};
    for (const Shape& shape : {make_convex_hull(points), make_intersection(planes)}) {
        EXPECT_EQ(shape.bounds, (Box64{{0, 0, 0}, {4, 8, 3}}));
        ASSERT_EQ(shape.slanted.size(), 1U);
        EXPECT_EQ(narrow(shape.slanted[0].normal), (Vec3{0.6F, 0, 0.8F}));
    }
}

TEST(Shape, ACornerCutOffACubeHasABevelOnEachSlantedEdge) {
    const std::vector<Vec3d> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const Shape corner = make_convex_hull(points);
    EXPECT_EQ(corner.face_count, 1U);
    EXPECT_EQ(corner.slanted.size(), 4U);
    for (const Plane& plane : corner.slanted) {
        for (const Vec3d& point : points) EXPECT_LE(dot(plane.normal, point), plane.dist + 1e-9);
    }
}

TEST(Shape, OneOfManyPointsOrPlanesKeepsEveryFaceAndCorner) {
    // Points of a twisted cubic are all corners, and no four lie in a plane, so n of them make 2n - 4 triangles.
    constexpr std::size_t count = 24;
    std::vector<Vec3d> points;
    points.reserve(count);
    for (std::size_t i = 1; i <= count; ++i) {
        const auto t = static_cast<double>(i);
        points.push_back({100 * t, 10 * t * t, t * t * t});
    }
    const Shape hull = make_convex_hull(points);
    ASSERT_EQ(hull.face_count, 2 * count - 4);
    const Shape again = make_intersection(std::span(hull.slanted).first(hull.face_count));
    EXPECT_EQ(again.bounds, (Box64{points.front(), points.back()}));
    EXPECT_EQ(again.slanted.size(), hull.slanted.size());
}

TEST(Shape, OneWithNoVolumeOrNoEndIsRefused) {
    const std::vector<Vec3d> flat{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    const std::vector<Plane> open{{{1, 0, 0}, 1}, {{-1, 0, 0}, 1}, {{0, 1, 0}, 1}, {{0, -1, 0}, 1}, {{0, 0, 1}, 1}};
    EXPECT_NE(error_from([] { make_box({{0, 0, 0}, {1, 1, 0}}); }), "no error");
    EXPECT_NE(error_from([&] { make_convex_hull(flat); }), "no error");
    EXPECT_NE(error_from([&] { make_intersection(open); }), "no error");
}

}  // namespace
}  // namespace pmsim::test
