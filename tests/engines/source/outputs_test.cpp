#include "pmsim/sim/run.hpp"

#include "engines/trial.hpp"
#include "scenario/map/fixtures.hpp"
#include "support/program.hpp"
#include "support/source_map_builder.hpp"

// The recorded cases on `gadgets.bsp` hold the common rules. These are the rest.
namespace pmsim::test {
namespace {

/// A player who floats along x at one unit a tick, from 0, with a hundred ticks a second.
class SourceOutputs : public testing::Test, public Scratch {
protected:
    /// The player touches it from tick `first` to tick `last`.
    void add_trigger(const std::string& classname, float first, float last, const std::string& keys) {
        map_.add_entity(classname, {{{first + 15.5F, -99, 0}, {last - 15.5F, 99, 999}}}, key("spawnflags", "1") + keys);
    }

    void add_entities(const std::string& text) { map_.lumps[SourceMapBuilder::entities] += text; }

    Scenario floating(std::vector<Override> overrides = {}) {
        overrides.push_back({"map", write("test.bsp", map_.bytes())});
        return scenario_from(R"({"engine": "source", "tickrate": 100, "cvars": {"sv_gravity": 0},
            "player": {"origin": [0, 0, 500], "velocity": [100, 0, 0]}, "usercmds": [{"frames": 150}]})",
                             std::move(overrides));
    }

    /// The ticks in which a mark took effect, or a push that pushes that way acted.
    std::vector<std::uint64_t> marked_ticks(std::vector<Override> overrides = {}) {
        std::vector<std::uint64_t> ticks;
        for (const Frame& row : rows_of(floating(std::move(overrides)))) {
            if (row.base_velocity.y != 0) ticks.push_back(row.number);
        }
        return ticks;
    }

    static std::string mark(const std::string& when, const std::string& delay_and_times = "0,-1") {
        return key(when, "!activator,AddOutput,basevelocity 0 0.001 0," + delay_and_times);
    }

    bool agrees(const std::string& filters, const std::string& player_name = "") {
        map_ = source_floor();
        add_trigger("trigger_multiple", 10, 50, key("filtername", "f") + mark("OnStartTouch"));
        add_entities(filters);
        return !marked_ticks({{"player.targetname", "\"" + player_name + "\""}}).empty();
    }

private:
    SourceMapBuilder map_ = source_floor();
};

std::string filter_entity(const std::string& kind, const std::string& name, const std::string& keys) {
    return entity("filter_" + kind, key("targetname", name) + keys);
}

TEST_F(SourceOutputs, FireOnEnteringAndOnLeaving) {
    add_trigger("trigger_gravity", 10, 50, mark("onstarttouch") + mark("OnEndTouch", "0.095,-1") + mark("OnTrigger"));
    EXPECT_THAT(marked_ticks(), ElementsAre(10, 61));
}

TEST_F(SourceOutputs, ATriggerRestsForItsWaitOrAFifthOfASecond) {
    add_trigger("trigger_multiple", 10, 60, mark("OnTrigger"));
    add_trigger("trigger_multiple", 70, 110, key("wait", "0.126") + mark("OnTrigger", "0,3"));
    add_trigger("trigger_multiple", 115, 149, key("wait", "99999999999999") + mark("OnTrigger"));
    EXPECT_THAT(marked_ticks(), ElementsAre(10, 30, 50, 70, 83, 96, 115));
}

TEST_F(SourceOutputs, ATriggerThatIsGoneFiresNothingMore) {
    const std::string outputs = mark("OnTrigger") + mark("OnEndTouch");
    add_trigger("trigger_once", 10, 50, outputs);
    add_trigger("trigger_multiple", 20, 60, key("wait", "-1") + outputs);
    add_trigger("trigger_push", 30, 70,
                key("spawnflags", "129") + key("speed", "0.001") + mark("OnStartTouch") + mark("OnEndTouch"));
    EXPECT_THAT(marked_ticks(), ElementsAre(10, 20, 30));
}

TEST_F(SourceOutputs, APlayerWhoComesToPassInsideATriggerNeverEntersIt) {
    add_entities(filter_entity("activator_name", "f", key("filtername", "named")));
    add_trigger("trigger_multiple", 10, 100,
                key("filtername", "f") + key("wait", "9") + mark("OnStartTouch", "0.05,-1") + mark("OnTrigger") +
                    mark("OnEndTouch"));
    add_trigger("trigger_once", 40, 80,
                key("OnTrigger",
                    "!PLAYER\x1b"
                    "addoutput\x1bTargetName NAMED\x1b"
                    "0\x1b-1"));
    EXPECT_THAT(marked_ticks(), ElementsAre(41));
}

TEST_F(SourceOutputs, APlayerWhoHasEnteredLeavesEvenUnderAnotherName) {
    add_entities(filter_entity("activator_name", "f", key("filtername", "first")));
    add_trigger("trigger_multiple", 10, 50,
                key("filtername", "f") + key("OnStartTouch", "!activator,AddOutput,targetname ") + mark("OnTrigger") +
                    mark("OnEndTouch"));
    EXPECT_THAT(marked_ticks({{"player.targetname", "first"}}), ElementsAre(10, 51));
    EXPECT_THAT(marked_ticks(), IsEmpty());
}

TEST_F(SourceOutputs, FiltersGoByNameAndClass) {
    const auto by_name = [](const std::string& pattern, const std::string& keys = "") {
        return filter_entity("activator_name", "f", key("filtername", pattern) + keys);
    };
    EXPECT_TRUE(agrees(by_name("Stage*"), "stage2"));
    EXPECT_FALSE(agrees(by_name("stage"), "stage2"));
    EXPECT_TRUE(agrees(by_name("!player"), "stage2"));
    EXPECT_FALSE(agrees(by_name("!player", key("Negated", "1"))));
    EXPECT_TRUE(agrees(by_name("a", key("Negated", "Allow entities that match criteria")), "a"));
    EXPECT_TRUE(agrees(filter_entity("activator_class", "f", key("filterclass", "Player"))));
    EXPECT_FALSE(agrees(filter_entity("activator_class", "f", key("filterclass", "prop*"))));
    EXPECT_TRUE(agrees(filter_entity("activator_team", "f", key("Negated", "1"))));
    EXPECT_TRUE(agrees(entity("info_target", key("targetname", "f")) + by_name("nobody")));
}

TEST_F(SourceOutputs, AFilterOfFiltersWantsAllOrAny) {
    const std::string parts = filter_entity("activator_name", "yes", key("filtername", "*")) +
                              filter_entity("activator_name", "no", key("filtername", "nobody"));
    const auto multi = [&](const std::string& keys) { return parts + filter_entity("multi", "f", keys); };
    const std::string both = key("Filter02", "no") + key("Filter05", "yes");
    EXPECT_FALSE(agrees(multi(both)));
    EXPECT_TRUE(agrees(multi(both + key("FilterType", "1"))));
    EXPECT_TRUE(agrees(multi(both + key("Negated", "1"))));
    EXPECT_TRUE(agrees(multi(key("Filter01", "missing"))));
    EXPECT_FALSE(agrees(multi(key("Filter01", "missing") + key("FilterType", "1"))));
}

TEST_F(SourceOutputs, FiltersThatShareTheirPartsAreEachAskedOnce) {
    std::string filters = filter_entity("activator_class", "f" + std::string(80, '+'), key("filterclass", "player"));
    for (std::string name = "f"; name.size() <= 80; name += '+')
        filters += filter_entity("multi", name, key("Filter01", name + '+') + key("Filter02", name + '+'));
    EXPECT_TRUE(agrees(filters));
}

TEST_F(SourceOutputs, ATeleportThatThePlayerDoesNotPassIsNotTheFirst) {
    add_entities(filter_entity("activator_name", "f", key("filtername", "nobody")) +
                 entity("info_target", key("targetname", "a") + key("origin", "0 500 500")) +
                 entity("info_target", key("targetname", "b") + key("origin", "0 900 500")));
    add_trigger("trigger_teleport", 10, 50, key("target", "a") + key("filtername", "f"));
    add_trigger("trigger_teleport", 10, 50, key("target", "b"));
    EXPECT_EQ(rows_of(floating()).at(10).origin, (Vec3{0, 900, 500}));
}

TEST_F(SourceOutputs, ASnapshotHoldsAllThatTheTriggersRemember) {
    add_entities(filter_entity("activator_name", "f", key("filtername", "named")));
    add_trigger("trigger_once", 10, 50, key("OnTrigger", "!activator,AddOutput,targetname named,0.2,-1"));
    add_trigger("trigger_multiple", 20, 120, key("filtername", "f") + mark("OnTrigger", "0.05,3"));
    add_trigger("trigger_multiple", 60, 100, mark("OnEndTouch"));
    const Scenario scenario = floating();
    const Vec3 end = rows_of(scenario).back().velocity;
    pmsim::Run straight(scenario);
    pmsim::Run restored(scenario);
    for (Snapshot snapshot; straight.advance();) {
        straight.save(snapshot);
        restored.restore(snapshot);
        while (restored.advance()) {
        }
        ASSERT_EQ(restored.frame().velocity, end) << straight.frame().number;
    }
    EXPECT_NEAR(end.y, 0.004, 0.0001);
}

TEST_F(SourceOutputs, TooManyThatWaitEndTheRun) {
    std::string outputs = key("wait", "0.001");
    for (int i = 0; i < 1000; ++i) outputs += mark("OnTrigger", "1e9,-1");
    add_trigger("trigger_multiple", 1, 140, outputs);
    EXPECT_EQ(error_from([&] { rows_of(floating()); }),
              "frame 66: the map is past the limit of 65536 outputs waiting at once");
}

TEST(SourceOutputsExplained, EachIsToldInItsFrame) {
    const Outcome outcome =
        run_pmsim({"run", "tests/conformance/source-maps/gadget_booster.json", "--explain", "1:200"});
    EXPECT_THAT(outcome.out, HasSubstr("the player's basevelocity becomes '300 0 400'"));
}

}  // namespace
}  // namespace pmsim::test
