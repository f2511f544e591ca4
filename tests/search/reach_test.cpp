#include "search/reach/reach.hpp"

#include <set>

#include <gmock/gmock.h>

#include "pmsim/formats/scenario_source.hpp"

#include "search/by_hand.hpp"
#include "search/courses.hpp"
#include "search/explore/key_index.hpp"
#include "support/map_builder.hpp"
#include "support/scenarios.hpp"
#include "sweep/workspace.hpp"

namespace pmsim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> reached_names(const ReachResult& result) {
    std::vector<std::string> names;
    for (const ReachedName& name : result.names) {
        if (name.proof) names.push_back(name.name);
    }
    return names;
}

std::set<ReachedPlace::Kind> kinds_in(const ReachResult& result) {
    std::set<ReachedPlace::Kind> kinds;
    for (const ReachedPlace& place : result.places) kinds.insert(place.kind);
    return kinds;
}

TEST(Reach, CoversASealedRoomAndNoMore) {
    const ReachResult result = find_reach(scenario_from(room_with_ledge(200)), 64, {.budget = 100'000});
    std::set<search::GridCell> cells;
    for (const ReachedPlace& place : result.places) {
        EXPECT_TRUE(cells.insert(search::GridCell::at(widen(place.origin), 64)).second);
        EXPECT_EQ(place.name, "floor");
        // Nobody gets anywhere at more than about 600 units a second.
        EXPECT_GE(place.time, length(level(place.origin)) / 600);
        EXPECT_LT(place.time, 2);
    }
    // The origin can be from -240 to 112 in x, and within 240 in y.
    EXPECT_EQ(cells.size(), 6U * 8U);
    EXPECT_TRUE(result.leaks.empty());
    EXPECT_TRUE(std::ranges::is_sorted(result.places, {}, [](const ReachedPlace& place) { return place.origin.x; }));
}

TEST(Reach, TellsEachKindOfPlace) {
    const Scenario scenario = scenario_from(
        room_with_ledge(200, R"("water": [{"name": "pool", "mins": [-256, -256, 0], "maxs": [-64, 0, 100]}],
            "ladders": [{"name": "rungs", "mins": [126, -64, 0], "maxs": [128, 64, 200]}],)"),
        {{"brushes.6", R"({"mins": [-256, 156, 0], "maxs": [0, 256, 200], "descends": "-y"})"}});
    const ReachResult result = find_reach(scenario, 32, {.budget = 100'000});
    using enum ReachedPlace::Kind;
    EXPECT_THAT(kinds_in(result), ElementsAre(ground, ramp, water, ladder));
    EXPECT_THAT(reached_names(result), ElementsAre("floor", "ledge", "pool", "rungs"));
}

TEST(Reach, KeepsToWhatIsAvoidedAndToTheStyle) {
    const Scenario scenario = scenario_from(room_with_ledge(200, teleport_to_ledge));
    const auto is_on_ledge = [](const ReachedPlace& place) { return place.name == "ledge"; };
    const ReachResult by_hand = find_reach(scenario, 32, {.budget = 60'000, .style = Style::human});
    EXPECT_TRUE(std::ranges::any_of(by_hand.places, is_on_ledge));
    ASSERT_THAT(reached_names(by_hand), ElementsAre("door", "floor", "ledge"));
    const Scenario proof = by_hand.course->followed_by(by_hand.names[2].proof->trail.legs());
    EXPECT_TRUE(is_by_hand(rows_of(proof), 400));

    const ReachResult barred = find_reach(scenario, 32, {.budget = 60'000, .avoid = compile_for(scenario, "teleport")});
    EXPECT_FALSE(std::ranges::any_of(barred.places, is_on_ledge));
    EXPECT_THAT(reached_names(barred), ElementsAre("floor"));
    EXPECT_FALSE(barred.names[0].is_touched);
    EXPECT_TRUE(barred.names[2].is_touched);
}

TEST(Reach, TellsTwoLeaksApart) {
    // A low corridor, open at both ends, so that nobody jumps far.
    const ReachResult result = find_reach(scenario_from(R"({"player": {"feet": [0, 0, 0]}, "brushes": [
        {"mins": [-768, -32, -32], "maxs": [768, 32, 0]}, {"mins": [-1024, -32, 76], "maxs": [1024, 32, 100]},
        {"mins": [-1024, -64, -32], "maxs": [1024, -32, 100]}, {"mins": [-1024, 32, -32], "maxs": [1024, 64, 100]}]})"),
                                          32, {.budget = 100'000});
    ASSERT_EQ(result.leaks.size(), 2U);
    EXPECT_LT(result.leaks[0].last_stood.x * result.leaks[1].last_stood.x, -500 * 500);
    for (const ReachedPlace& place : result.places) {
        EXPECT_TRUE(place.kind == ReachedPlace::Kind::ground || std::abs(place.origin.x) > 500);
        EXPECT_TRUE(place.kind == ReachedPlace::Kind::leak || std::abs(place.origin.x) < 768);
    }
}

class ReachCommand : public HopWorkspace {
protected:
    ReachCommand() { write("room.json", room_with_ledge(200, teleport_to_ledge)); }
};

TEST_F(ReachCommand, GivesTheSameBytesForAnyJobs) {
    const std::string command = "pmsim reach hop.json --budget 40000 2>&1 --format jsonl --routes ";
    EXPECT_EQ(output_of(command + "one --jobs 1"), output_of(command + "five --jobs 5"));
    EXPECT_THAT(output_of("diff -r one five; ls one"), testing::StartsWith("leak-1.json\n"));
}

TEST_F(ReachCommand, OnlyCheckTurnsALeakIntoStatus1) {
    EXPECT_EQ(shell("pmsim reach hop.json --budget 20000").status, 0);
    const Outcome leaky = shell("pmsim reach hop.json --budget 20000 --check");
    EXPECT_EQ(leaky.status, 1);
    EXPECT_THAT(leaky.out, testing::StartsWith("x,y,z,time,kind,name\n"));
    EXPECT_THAT(leaky.err, HasSubstr("leak 1: "));
    const Outcome sealed = shell("pmsim reach room.json --budget 40000 --check --avoid teleport");
    EXPECT_EQ(sealed.status, 0);
    EXPECT_THAT(sealed.err, HasSubstr("not reached: 'door'\n"));
    EXPECT_THAT(sealed.err, HasSubstr("does not prove"));
}

TEST_F(ReachCommand, NeitherAStopNorAWantOfGravityHidesALeak) {
    EXPECT_EQ(shell("pmsim reach hop.json --budget 20000 --check --set 'stop=z < 0' --routes out").status, 1);
    output_of("pmsim test out");
    EXPECT_EQ(shell("pmsim reach hop.json --budget 100000 --check --set cvars.sv_gravity=0").status, 1);
}

TEST_F(ReachCommand, EachProofPassesItsOwnTestAndReplacesOnlyEarlierProofs) {
    const std::string command = "pmsim reach room.json --budget 40000 --routes out ";
    output_of(command + R"(--set 'brushes.0.name=../it'"'"'s <b>')");
    EXPECT_EQ(output_of("ls out"), "to-___it_s__b_.json\nto-door.json\nto-ledge.json\n");
    EXPECT_THAT(output_of("pmsim test out"), HasSubstr("3 passed"));
    write("out/to-floor.json", "mine");
    output_of("cp out/to-door.json out/to-door-copy.json");
    output_of(command + "--avoid teleport");
    EXPECT_EQ(output_of("ls out; cat out/to-floor.json"), "to-door-copy.json\nto-floor.2.json\nto-floor.json\nmine");
}

TEST_F(ReachCommand, AProofOfALeakEndsBelowTheWorld) {
    output_of("pmsim reach hop.json --budget 20000 --routes out; pmsim test out");
    EXPECT_EQ(shell("pmsim run out/leak-1.json --set 'expect=[\"z < -80 and vz < 0\"]' --check").status, 0);
}

TEST_F(ReachCommand, ATeleportOutOfACompiledMapIsALeak) {
    BspBuilder map;
    map.add_model({{{{-128, -128, -32}, {128, 128, 0}}}});
    map.lumps[BspBuilder::entities] = R"({"classname" "worldspawn"})";
    write("yard.bsp", map.bytes());
    const std::string command =
        "pmsim reach yard.bsp --budget 20000 --check --set player.feet=[0,0,0] "
        "--avoid 'not teleport and x < 1000 and (abs(x) > 100 or abs(y) > 100)' ";
    // There is no roof, but a player who jumps comes down again.
    EXPECT_EQ(shell(command).status, 0);
    const Outcome outcome = shell(
        command +
        R"(--routes out --set 'teleports=[{"mins": [64, 64, 0], "maxs": [128, 128, 64], "destination": [5000, 0, 900]}]')");
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    EXPECT_EQ(shell("pmsim run out/leak-1.json --set 'expect=[\"teleport and x == 5000\"]' --check").status, 0);
    // Input that already ends outside is a leak, and not a search that could not begin.
    EXPECT_EQ(shell("pmsim reach out/leak-1.json --check").status, 1);
}

TEST_F(ReachCommand, NamesTheEntitiesOfALiveMap) {
    const Outcome outcome = shell("pmsim reach scenarios/courses/lift.map --budget 60000 --avoid use --check");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("but touched: 'gate'"));
    EXPECT_THAT(outcome.err, HasSubstr("not reached: 'finish'\n"));
}

TEST_F(ReachCommand, ViewPaintsItsPlacesOnAMapOrAScenario) {
    output_of(
        "pmsim reach scenarios/courses/lift.map --budget 5000 -o a.csv; pmsim reach hop.json --budget 20000 -o b.json");
    EXPECT_THAT(output_of("pmsim view scenarios/courses/lift.map a.csv -o -"), HasSubstr(R"("kind":"places")"));
    const std::string picture = output_of("pmsim view b.json hop.json -o b.svg; cat b.svg");
    EXPECT_THAT(picture, HasSubstr(">leak<"));
    EXPECT_THAT(picture, HasSubstr(R"(class="brush")"));
    EXPECT_THAT(output_of("pmsim view scenarios/maps/gadgets.bsp a.csv -o -"), HasSubstr(R"("kind":"surface")"));
    EXPECT_TRUE(is_refused(shell("pmsim view a.csv b.json -o c.html"), {"b.json", "one reach"}));
    write("bad.csv", "x,y,z,time,kind\n1,2,,4,ground\n");
    EXPECT_TRUE(is_refused(shell("pmsim view bad.csv -o c.html"), {"bad.csv", "z: expected a number"}));
}

TEST_F(ReachCommand, RefusesWhatItCannotDo) {
    EXPECT_TRUE(is_refused(shell("pmsim reach room.json --cell 0"), {"--cell"}));
    EXPECT_TRUE(is_refused(shell("pmsim reach room.json --routes room.json"), {"room.json"}));
    // A search that never began must not pass for one that found no leak.
    EXPECT_TRUE(is_refused(shell("pmsim reach scenarios/courses/gaps.json --check"), {"nothing was searched"}));
    EXPECT_THAT(shell("pmsim reach room.json --check --budget 5000 --set player.feet=[192,0,64]").err,
                HasSubstr("nothing was searched"));
}

}  // namespace
}  // namespace pmsim::test
