#include "view/world/motions.hpp"

#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "support/scenarios.hpp"
#include "view/view_fixture.hpp"
#include "view/world/world_faces.hpp"
#include "world/world.hpp"

namespace pmsim::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string entity_case_path(const std::string& name) {
    return source_path("tests/conformance/entities/" + name).string();
}

std::vector<Sample> every_nth_sample(std::size_t count, std::size_t step) {
    std::vector<Sample> rows;
    for (std::size_t i = 0; i < count; i += step) rows.push_back({.index = i});
    return rows;
}

/// As the page reads key frames. `times` are those of the rows.
view::Channels played_back(const std::vector<view::KeyFrame>& keys, const std::vector<double>& times, std::size_t row) {
    const auto next = std::ranges::upper_bound(keys, row, {}, &view::KeyFrame::row);
    const view::KeyFrame& key = *std::prev(next);
    view::Channels channels = view::channels_of(key.placement);
    if (next == keys.end() || !key.glides || times[row] == times[key.row]) return channels;
    const double share = (times[row] - times[key.row]) / (times[next->row] - times[key.row]);
    const view::Channels goal = view::channels_of(next->placement);
    for (std::size_t i = 0; i + 1 < channels.size(); ++i) channels[i] += share * (goal[i] - channels[i]);
    return channels;
}

bool is_drawn_near(const view::Channels& drawn, const view::Placement& placement) {
    const view::Channels truth = view::channels_of(placement);
    return std::ranges::equal(drawn, truth, [](double a, double b) { return std::abs(a - b) < 0.032; });
}

/// The titles of the entities that are out of place in some row.
std::vector<std::string> misplaced_entities(const Scenario& scenario, std::size_t step, std::size_t cell_budget) {
    const std::vector<Frame> frames = rows_of(scenario);
    const std::vector<Sample> rows = every_nth_sample(frames.size(), step);
    const view::Motions motions = view::motions_in(scenario, rows, cell_budget);
    std::vector<double> times(rows.size());
    std::ranges::transform(rows, times.begin(), [&](const Sample& row) { return frames[row.index].time; });

    std::vector<std::string> misplaced;
    const std::span<const MapEntity> entities = scenario.setup.world->entities->all();
    for (std::uint32_t position = 0; position < entities.size(); ++position) {
        const MapEntity& entity = entities[position];
        if (!view::drawn_as(entity)) continue;
        const auto motion = std::ranges::find(motions.list, position, &view::Motion::entity);
        const auto keys = motion != motions.list.end() ? motion->keys : std::vector{view::KeyFrame{0, {entity.origin}}};
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const EntityPose& pose = frames[rows[row].index].entities[position];
            if (is_drawn_near(played_back(keys, times, row), view::placement_of(entity, pose))) continue;
            misplaced.push_back(entity.title());
            break;
        }
    }
    return misplaced;
}

TEST(Motions, PutEachEntityWhereTheRunHasItInEveryRowThatIsKept) {
    for (const char* name : {"plat_ride", "platrot", "door_blocked", "hinged_starts_open", "fan_spin_up", "train_loop",
                             "train_odd_commands", "pendulum_ride", "crate_push", "break_by_standing", "wall_toggle",
                             "killtarget", "water_rises"}) {
        const Scenario scenario = load_scenario(entity_case_path(name + std::string(".json")));
        for (const std::size_t step : {1, 7})
            EXPECT_THAT(misplaced_entities(scenario, step, 1'000'000), testing::IsEmpty()) << name;
    }
}

TEST(Motions, ThinOnlyTheBusiestEntitiesToFitTheBudget) {
    const Scenario scenario = load_scenario(entity_case_path("pendulum_ride.json"));
    const std::vector<Sample> rows = every_nth_sample(rows_of(scenario).size(), 1);
    const auto key_count = [](const view::Motions& motions) {
        return std::transform_reduce(motions.list.begin(), motions.list.end(), std::size_t{0}, std::plus(),
                                     [](const view::Motion& motion) { return motion.keys.size(); });
    };
    const view::Motions whole = view::motions_in(scenario, rows, 1'000'000);
    const std::size_t budget = key_count(whole) * 3 / 2;
    const view::Motions thinned = view::motions_in(scenario, rows, budget);
    EXPECT_TRUE(thinned.has_gaps && !whole.has_gaps);
    EXPECT_LE(2 * key_count(thinned), budget);
    EXPECT_THAT(misplaced_entities(scenario, 1, budget),
                testing::AllOf(Not(testing::IsEmpty()), testing::Each(HasSubstr("func_pendulum"))));
    EXPECT_LE(key_count(view::motions_in(scenario, rows, 0)), 2 * whole.list.size());
}

TEST(KeyFrames, ASteadyTurnTakesTwoForEachWrapAndNoneGlidesAcrossIt) {
    const auto fan = [](std::uint32_t row) { return view::Placement{{}, {0, static_cast<float>(row * 3 % 3600), 0}}; };
    view::KeyFrames keys(fan(0));
    for (std::uint32_t row = 1; row < 3000; ++row) keys.add(row, row * 0.01, fan(row));
    keys.close();
    std::vector<std::uint32_t> rows;
    for (const view::KeyFrame& key : keys.all()) rows.push_back(key.row);
    EXPECT_THAT(rows, testing::ElementsAre(0, 1199, 1200, 2399, 2400, 2999));
}

TEST(KeyFrames, AFrameOfNoLengthMayMoveOrHide) {
    const std::vector<double> times{0, 0, 0, 1, 1, 2, 2, 3};
    const std::vector<view::Placement> places{
        {}, {{5, 0, 0}}, {{5, 0, 0}}, {{6, 0, 0}}, {{9, 0, 0}}, {{9, 0, 0}}, {{9, 0, 0}, {}, false}, {{9, 0, 0}}};
    view::KeyFrames keys(places.front());
    for (std::uint32_t row = 1; row < places.size(); ++row) keys.add(row, times[row], places[row]);
    keys.close();
    for (std::size_t row = 0; row < places.size(); ++row)
        EXPECT_TRUE(is_drawn_near(played_back(keys.all(), times, row), places[row])) << row;
}

TEST(DrawnEntity, OnlyASolidThatIsNoCrateTurnsAndWhatIsOffOrGoneIsHidden) {
    const EntityPose solid{.origin = {1, 2, 3}, .angles = {0, 30, 0}, .is_solid = true};
    EXPECT_EQ(view::placement_of({.kind = EntityClass::fan}, solid), (view::Placement{solid.origin, solid.angles}));
    EXPECT_EQ(view::placement_of({.kind = EntityClass::crate}, solid), view::Placement{solid.origin});
    EXPECT_EQ(view::placement_of({.kind = EntityClass::fan}, {.angles = solid.angles}), view::Placement{});
    for (const EntityState state : {EntityState::off, EntityState::gone})
        EXPECT_FALSE(view::placement_of({.kind = EntityClass::hurt}, {.state = state}).is_shown);
}

TEST(DrawnEntity, ABspAndItsMapDrawTheSameEntitiesAsTheSameKinds) {
    for (const char* name : {"crates", "doors", "hazards", "lifts", "logic", "rotors", "trains"}) {
        const auto kinds_in = [&](const char* extension) {
            const std::string map = entity_case_path(fmt::format("maps/{}.{}", name, extension));
            const Scenario scenario = scenario_from(R"({"usercmds": []})", {{"map", map}});
            std::map<std::uint32_t, view::Face::Kind> kinds;
            for (const view::Face& face : view::world_faces(scenario, {}).list) {
                if (face.entity) kinds[*face.entity] = std::max(face.kind, view::Face::Kind::surface);
            }
            std::vector<std::pair<std::string, view::Face::Kind>> drawn;
            drawn.reserve(kinds.size());
            for (const auto& [position, kind] : kinds)
                drawn.emplace_back(scenario.setup.world->entities->all()[position].classname, kind);
            return drawn;
        };
        EXPECT_EQ(kinds_in("bsp"), kinds_in("map")) << name;
        EXPECT_FALSE(kinds_in("bsp").empty()) << name;
    }
}

TEST_F(ViewCommand, APictureHasEachEntityWhereItStarts) {
    const auto block = [](int low, int high) {
        return fmt::format(
            "{{\n( 0 0 {1} ) ( 0 1 {1} ) ( 1 0 {1} ) a 0 0 0 1 1\n( 0 0 {0} ) ( 1 0 {0} ) ( 0 1 {0} ) a 0 0 0 1 1\n"
            "( 60 0 0 ) ( 60 0 1 ) ( 60 1 0 ) a 0 0 0 1 1\n( 30 0 0 ) ( 30 1 0 ) ( 30 0 1 ) a 0 0 0 1 1\n"
            "( 0 8 0 ) ( 1 8 0 ) ( 0 8 1 ) a 0 0 0 1 1\n( 0 -8 0 ) ( 0 -8 1 ) ( 1 -8 0 ) a 0 0 0 1 1\n}}\n",
            low, high);
    };
    const auto with = [&](const std::string& keys, const std::string& brush) {
        scratch.write("one.map", "{\n\"classname\" \"worldspawn\"\n}\n{\n" + keys + "\n" + brush + "}\n");
        return picture("pmsim view hop.json --set map=one.map");
    };
    const std::string lowered = with(R"("classname" "func_wall")", block(20, 28));
    EXPECT_EQ(occurrences(lowered, R"(class="brush")"), 2);
    EXPECT_NE(with(R"("classname" "func_wall")", block(60, 68)), lowered);
    EXPECT_EQ(with(R"("classname" "func_plat" "height" "40")", block(60, 68)), lowered);
    EXPECT_EQ(
        occurrences(with(R"("classname" "func_wall_toggle" "spawnflags" "1")", block(20, 28)), R"(class="brush")"), 1);
    EXPECT_EQ(occurrences(with(R"("classname" "trigger_once")", block(20, 28)), R"(class="trigger")"), 1);
    EXPECT_EQ(occurrences(with(R"("classname" "trigger_hurt" "spawnflags" "2")", block(20, 28)), R"(class="trigger")"),
              0);
}

TEST_F(ViewCommand, RunsThatMoveAMapDifferentlyShareItsWorld) {
    const std::string command = "pmsim view " + shell_word(entity_case_path("crate_push.json"));
    const std::string page = written(command + " --vary cvars.sv_gravity=800,100", "html");
    EXPECT_EQ(occurrences(page, "The worlds differ"), 0);
    EXPECT_EQ(occurrences(page, R"("motions":[{)"), 2);
    EXPECT_EQ(occurrences(page, R"("movers":[{)"), 1);
    EXPECT_EQ(occurrences(written(command + " --set entities=frozen", "html"), R"("movers":[])"), 1);
}

}  // namespace
}  // namespace pmsim::test
