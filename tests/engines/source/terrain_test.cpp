#include <random>

#include "pmsim/sim/run.hpp"

#include "engines/random_play.hpp"
#include "engines/source/collision/collision.hpp"
#include "engines/source/unit.hpp"
#include "engines/trial.hpp"
#include "scenario/map/map.hpp"
#include "support/source_map_builder.hpp"

namespace pmsim::test {
namespace {

struct PlainPlane {
    Vec3 normal;
    float start;
    float end;
};

/// The heights of a sweep's two ends over each of a triangle's planes, one plane at a time and in their order.
std::vector<PlainPlane> plain_planes(const Triangle& corners, const Vec3& half, const Vec3& centre, const Vec3& way) {
    std::vector<PlainPlane> planes;
    const Box bounds = bounds_of(corners);
    for (const std::size_t axis : {2, 1, 0}) {
        Vec3 normal;
        normal[axis] = 1;
        const float below = (bounds.mins[axis] - half[axis]) - centre[axis];
        const float above = centre[axis] - (bounds.maxs[axis] + half[axis]);
        planes.insert(planes.end(), {{-normal, below, below - way[axis]}, {normal, above, above + way[axis]}});
    }
    const auto add = [&](const Vec3& normal, float dist) {
        const RoundedPlane<> moved = RoundedPlane<>{normal, dist}.moved_out({-half, half});
        planes.push_back({normal, moved.height(centre), moved.height(centre + way)});
    };
    for (std::size_t i = 0; i < 9; ++i) {
        const Vec3 edge = corners[(i + 1) % 3] - corners[i % 3];
        const Vec3 normal = source::unit(
            std::array<Vec3, 3>{{{0, edge.z, -edge.y}, {-edge.z, 0, edge.x}, {edge.y, -edge.x, 0}}}[i / 3]);
        if (std::ranges::count(std::array{normal.x, normal.y, normal.z}, 0) >= 2) continue;
        const float dist = dot(normal, corners[i % 3]);
        const float side = dot(normal, corners[(i + 2) % 3]) - dist >= 1.0F / 32 ? -1 : 1;
        add(normal * side, dist * side);
    }
    const Vec3 face = source::unit(cross(corners[2] - corners[0], corners[1] - corners[0]));
    add(face, dot(face, corners[0]));
    return planes;
}

/// Over every triangle, with no index, no cache and no lanes.
std::pair<float, Vec3> plain_terrain_sweep(const Terrain& terrain, const Box& box, const Vec3& from, const Vec3& to) {
    std::pair<float, Vec3> hit{1, {}};
    for (const Triangle& triangle : terrain.triangles()) {
        const auto planes = plain_planes(triangle, (box.maxs - box.mins) * 0.5F, from + centre_of(box), to - from);
        bool misses = dot(planes.back().normal, to - from) > 1.0F / 32;
        std::pair<float, Vec3> entry{-99999.9F, {}};
        float exit = 1;
        for (const auto& [normal, start, end] : planes) {
            if (start > 0 && end > 0) {
                misses = true;
            } else if (start >= 0 && end <= 0) {
                const float enters = start == end ? 0 : (start - 1.0F / 32) / (start - end);
                if (enters > entry.first) entry = {enters, normal};
            } else if (start >= 0 || end >= 0) {
                exit = std::min(exit, (start + 1.0F / 32) / (start - end));
            }
        }
        if (misses || entry.first == -99999.9F || entry.first >= hit.first) continue;
        if (entry.first < exit || std::abs(entry.first - exit) < 0.001F)
            hit = {std::max(entry.first, 0.0F), entry.second};
    }
    return hit;
}

/// Four displacements round the origin. Their heights are coarse, so that level triangles and ties are common.
WorldParts rough_terrain(unsigned seed) {
    SourceMapBuilder map;
    map.add_model({});
    const auto height = [seed](float x, float y) {
        std::minstd_rand bits(seed + static_cast<unsigned>(1000 * (x + 999) + y));
        bits.discard(2);
        return static_cast<float>(bits() % 3) * (seed % 2 == 0 ? 16.0F : 9.37F);
    };
    for (const Vec3& corner : {Vec3{-256, -256}, Vec3{-256, 0}, Vec3{0, -256}, Vec3{}})
        map.add_displacement(corner, 256, corner.x == corner.y ? 3 : 2, height);
    return parse_source_bsp(map.bytes(), "test.bsp").parts;
}

TEST(SourceTerrain, AnIndexedSweepEqualsThePlainOneOverEveryTriangle) {
    constexpr std::array<Box, 3> boxes{{{{-16, -16, 0}, {16, 16, 72}}, {{-24, 0, 0}, {0, 24, 62}}, {}}};
    std::size_t hits = 0;
    for (unsigned seed = 1; seed <= 4; ++seed) {
        RandomPlay random(engines().front(), seed);
        const auto world = std::make_shared<const World>(rough_terrain(seed));
        source::Collision collision(world);
        Vec3 from;
        for (int i = 0; i < 120; ++i) {
            // Most sweeps go on from where the last one stopped, as a player's do.
            if (i % 6 == 0) from = narrow(random.point(250, 60));
            if (i % 12 == 0) from = {std::round(from.x / 16) * 16, std::round(from.y / 16) * 16, 32};
            const Box& box = boxes[(i / 6) % 3];
            const Vec3 to = from - (i % 4 == 0 ? Vec3{0, 0, 40} : narrow(random.point(i % 5 == 0 ? 200 : 12, 30)));
            const source::Trace found = collision.sweep(box, from, to);
            ASSERT_EQ(std::pair(found.fraction, found.normal), plain_terrain_sweep(*world->terrain, box, from, to))
                << "seed " << seed << ", sweep " << i;
            const auto overlaps = [&](const Triangle& each) { return source::Facet(each).overlaps({box, to, to}); };
            ASSERT_EQ(collision.is_blocked(box, to), std::ranges::any_of(world->terrain->triangles(), overlaps));
            if (collision.is_clear_of_solids(box, from, to)) {
                ASSERT_EQ(found.fraction, 1);
            }
            hits += found.fraction < 1 ? 1 : 0;
            from = found.end + Vec3{0, 0, static_cast<float>(i % 2)};
        }
    }
    EXPECT_GT(hits, 150U);
}

TEST(SourceTerrain, NoGameFallsThroughItAndASnapshotNeedsNoneOfItsCaches) {
    for (const EngineInfo& engine : engines()) {
        if (engine.can.compiled_maps != CompiledMaps::source) continue;
        RandomPlay random(engine, 3);
        WorldParts parts = rough_terrain(3);
        parts.solids = random.room().solids;
        parts.solids.resize(5);
        parts.solids.erase(parts.solids.begin());
        const Scenario scenario = random.scenario(parts);
        pmsim::Run run(scenario);
        Snapshot snapshot;
        for (const Command& command : random.commands(scenario, 600)) {
            pmsim::Run fresh(scenario);
            run.save(snapshot);
            fresh.restore(snapshot);
            run.play(command);
            fresh.play(command);
            ASSERT_EQ(fresh.frame().origin, run.frame().origin) << engine.name << " " << run.frame().number;
            ASSERT_GE(run.frame().origin.z, 0) << engine.name << " " << run.frame().number;
        }
    }
}

TEST(SourceTerrain, IsSolidFromTheFrontOnlyAndHasNoInside) {
    SourceMapBuilder map;
    map.add_model({});
    map.add_displacement({-64, -64, 0}, 128, 2, [](float x, float /*y*/) { return x / 4; });
    source::Collision collision(std::make_shared<const World>(parse_source_bsp(map.bytes(), "test.bsp").parts));
    constexpr Box box{{-16, -16, 0}, {16, 16, 72}};
    EXPECT_NEAR(collision.sweep(box, {0, 0, 50}, {0, 0, -200}).end.z, 4.03, 0.01);
    EXPECT_EQ(collision.sweep(box, {0, 0, -200}, {0, 0, 50}).fraction, 1);
    EXPECT_TRUE(collision.is_blocked(box, {0, 0, 3.9F}));
    EXPECT_FALSE(collision.is_blocked(box, {0, 0, 4.1F}));
    EXPECT_FALSE(collision.is_blocked(box, {0, 0, -80}));
    EXPECT_TRUE(collision.sweep(box, {}, {}).trapped);
    EXPECT_EQ(collision.contents({0, 0, -1}), Contents::empty);
}

}  // namespace
}  // namespace pmsim::test
