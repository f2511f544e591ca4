#include <tuple>

#include <gtest/gtest.h>

#include "engines/goldsrc/plain_tracer.hpp"
#include "math/split_mix.hpp"

namespace pmsim::test {
namespace {

struct CachedWorld {
    World world;
    goldsrc::StillWorld still{world};
};

/// It owns what it asks.
struct GoldSrcCollision : private CachedWorld, goldsrc::Collision<goldsrc::Sse> {
    explicit GoldSrcCollision(World given)
        : CachedWorld{std::move(given)}, Collision(CachedWorld::world, CachedWorld::still, nullptr) {}
};

GoldSrcCollision collision_among(std::vector<Solid> solids) {
    return GoldSrcCollision(World({.solids = std::move(solids)}));
}

Solid slab_named(std::string name) { return {{std::move(name), make_box({{-64, -64, -16}, {64, 64, 0}})}}; }

TEST(HullCollision, ASweepStopsOneThirtySecondShort) {
    GoldSrcCollision collision = collision_among({slab_named("floor")});
    const HullTrace trace = collision.sweep(Hull::standing, {0, 0, 100}, {0, 0, 36 - 64});
    EXPECT_EQ(trace.end.z, 36.03125F);
    EXPECT_EQ(trace.normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(collision.name_of(trace.solid), "floor");
}

TEST(HullCollision, APointOnATopFaceIsOutsideAndOneOnABottomFaceInside) {
    GoldSrcCollision collision = collision_among({slab_named("floor")});
    EXPECT_FALSE(collision.is_blocked(Hull::ducked, {0, 0, 18}));
    EXPECT_TRUE(collision.is_blocked(Hull::ducked, {0, 0, -34}));
}

TEST(HullCollision, ATieGoesToTheEarlierSolid) {
    GoldSrcCollision collision = collision_among({slab_named("first"), slab_named("second")});
    EXPECT_EQ(collision.name_of(collision.sweep(Hull::point, {0, 0, 5}, {0, 0, -5}).solid), "first");
}

TEST(HullCollision, APlayerWhoRestsOnOneSolidIsStillHeldByALaterOne) {
    GoldSrcCollision collision =
        collision_among({slab_named("floor"), {{"pillar", make_box({{-8, -8, 0}, {8, 8, 99}})}}});
    const Vec3 origin{0, 0, 36.03125F};
    EXPECT_EQ(collision.name_of(collision.ground_below(Hull::standing, origin).solid), "floor");
    EXPECT_EQ(collision.name_of(collision.solid_at(Hull::standing, origin)), "pillar");
}

/// Worlds and paths on a coarse grid, so that many points lie exactly on planes.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : random_(seed), centre_(point(seed % 4 == 0 ? 500'000 : 0)) {}

    int below(int count) { return static_cast<int>(random_.uniform() * count); }

    Vec3 place() { return narrow(centre_ + point(192)); }

    Vec3 step() {
        const double size = below(4) == 0 ? 400 : 12;
        const auto part = [&] { return below(3) == 0 ? 0 : (random_.uniform() - 0.5) * size; };
        return narrow(Vec3d{part(), part(), part()});
    }

    Volume shape() {
        const Vec3d corner = centre_ + point(192);
        const Box64 bounds{corner, corner + magnitudes(point(128)) + Vec3d{8, 8, 8}};
        if (below(2) == 0) return {"", make_box(bounds)};
        if (below(2) == 0) return {"", make_wedge(bounds, static_cast<Direction>(below(4)))};
        const std::vector<Vec3d> points{corner, corner + Vec3d{96, 8, 0}, corner + Vec3d{0, 96, 8},
                                        corner + Vec3d{8, 0, 96}, corner + point(96)};
        return {"", make_convex_hull(points)};
    }

    /// A tree of random planes, as a map's compiler might leave.
    Volume model(bool is_world) {
        const Vec3 origin = is_world ? Vec3{} : narrow(point(32));
        auto nodes = std::make_shared<std::vector<HullNode>>();
        const std::array roots{tree(*nodes, 6), tree(*nodes, 6), tree(*nodes, 6)};
        return {"", make_box(grown(Box64{centre_, centre_}, Vec3d{1, 1, 1})),
                std::make_shared<CompiledModel>(
                    CompiledModel{nodes, {roots[0], roots[1], roots[2], roots[1]}, origin, is_world})};
    }

private:
    Vec3d point(int range) {
        const auto part = [&] { return 8.0 * (below(range / 4 + 1) - range / 8.0); };
        return {part(), part(), part()};
    }

    HullLink tree(std::vector<HullNode>& nodes, int depth) {
        if (depth == 0 || below(8) == 0)
            return static_cast<HullLink>(below(5) == 0 ? Contents::solid : Contents::empty);
        HullNode node{.axis = static_cast<std::uint32_t>(below(4))};
        if (node.axis == HullNode::slanted) {
            const Vec3 direction = step() + Vec3{0.1F, 0.1F, 0.1F};
            node.normal = direction / length(direction);
        } else {
            node.normal[node.axis] = 1;
        }
        node.dist = dot(node.normal, place());
        node.front = tree(nodes, depth - 1);
        node.back = tree(nodes, depth - 1);
        nodes.push_back(node);
        return static_cast<HullLink>(nodes.size() - 1);
    }

    SplitMix random_;
    Vec3d centre_;
};

World random_world(Dice& dice) {
    WorldParts parts;
    if (dice.below(2) == 0) parts.solids.push_back({dice.model(true)});
    if (dice.below(4) == 0) parts.solids.push_back({dice.model(false)});
    for (int i = dice.below(16); i > 0; --i) parts.solids.push_back({dice.shape()});
    for (int i = dice.below(6); i > 0; --i) parts.ladders.push_back({dice.shape()});
    for (int i = dice.below(12); i > 0; --i) parts.liquids.push_back({dice.shape()});
    return World(std::move(parts));
}

auto members_of(const HullTrace& trace) {
    return std::tuple(trace.fraction, trace.end.x, trace.end.y, trace.end.z, trace.normal.x, trace.normal.y,
                      trace.normal.z, trace.started_solid, trace.all_solid, trace.solid);
}

int plain_water_level(const World& world, const Vec3& waist, float feet, float eyes) {
    int level = 0;
    for (const float z : {feet, waist.z, eyes}) {
        const Vec3 point{waist.x, waist.y, z};
        const auto fills = [&](const Solid& solid) {
            return (!solid.model || solid.model->is_world) && PlainHull(solid, Hull::point).holds(point);
        };
        if (!plain_first_holding(world.liquids, Hull::point, point)) break;
        if (std::ranges::any_of(world.solids.items(), fills)) break;
        ++level;
    }
    return level;
}

TEST(HullCollision, EveryShortcutGivesThePlainAnswer) {
    int impacts = 0;
    for (std::uint64_t seed = 1; seed <= 80; ++seed) {
        Dice dice(seed);
        const World world = random_world(dice);
        GoldSrcCollision collision(world);
        Vec3 from = dice.place();
        for (int move = 0; move < 100; ++move) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", move " << move);
            const auto hull = static_cast<Hull>(dice.below(8) == 0 ? dice.below(3) : seed % 3);
            const Vec3 to = dice.below(10) == 0 ? dice.place() : from + dice.step();
            const HullTrace plain = plain_sweep(world, hull, from, to);
            ASSERT_EQ(members_of(collision.sweep(hull, from, to)), members_of(plain));
            ASSERT_EQ(members_of(collision.ground_below(hull, from)),
                      members_of(plain_sweep(world, hull, from, {from.x, from.y, from.z - 2})));
            ASSERT_EQ(collision.solid_at(hull, from), plain_first_holding(world.solids, hull, from));
            ASSERT_EQ(collision.is_blocked(hull, to), static_cast<bool>(plain_first_holding(world.solids, hull, to)));
            ASSERT_EQ(collision.ladder_at(hull, to), plain_first_holding(world.ladders, hull, to));
            const float eyes = from.z + (dice.below(2) == 0 ? 12.0F : 28.0F);
            ASSERT_EQ(collision.immersion(from, from.z - 17, eyes).level,
                      plain_water_level(world, from, from.z - 17, eyes));
            impacts += plain.solid && !plain.started_solid ? 1 : 0;
            from = plain.started_solid ? dice.place() : plain.end;
        }
    }
    EXPECT_GT(impacts, 300);
}

}  // namespace
}  // namespace pmsim::test
