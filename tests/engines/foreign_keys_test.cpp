#include "engines/trial.hpp"

// A key that an engine cannot honour is refused or warned of, and never passed over.
namespace pmsim::test {
namespace {

struct ForeignKey {
    Override change;
    std::string named;  ///< In the message.
};

const std::string far_shape = R"([{"mins": [900, 0, 0], "maxs": [999, 9, 9], )";

Scenario with_key(const std::string& engine, const Override& change) {
    return scenario_from(R"({"usercmds": [{"frames": 30, "keys": ["forward"]}], "player": {"feet": [0, 0, 0]},
        "brushes": [)" + level_floor +
                             "]}",
                         {{"engine", engine}, change});
}

void expect_refused(const std::string& engine, const std::vector<ForeignKey>& keys) {
    for (const ForeignKey& key : keys)
        EXPECT_THAT(error_from([&] { with_key(engine, key.change); }), testing::HasSubstr(key.named))
            << key.change.path;
}

void expect_ignored_with_a_warning(const std::string& engine, const std::vector<ForeignKey>& keys) {
    const Trial plain(with_key(engine, {"description", "plain"}));
    EXPECT_THAT(plain.scenario.warnings, testing::IsEmpty());
    for (const ForeignKey& key : keys) {
        const Trial changed(with_key(engine, key.change));
        EXPECT_THAT(changed.scenario.warnings, testing::ElementsAre(testing::HasSubstr(key.named + " has no effect")));
        EXPECT_EQ(changed.rows.back().origin, plain.rows.back().origin) << key.change.path;
    }
}

TEST(ForeignKeys, SourceRefusesOtherTickLengths) {
    expect_refused("source", {{{"usercmds.0.msec", "10"}, "'usercmds.msec' has no meaning in source"},
                              {{"tickrate", "9"}, "from 0.001 to 0.1 seconds"},
                              {{"tickrate", "1001"}, "from 0.001 to 0.1 seconds"},
                              {{"frametime", "0.2"}, "from 0.001 to 0.1 seconds"}});
}

TEST(ForeignKeys, SourceWarnsOfWhatNeverReachesItsMovement) {
    std::vector<ForeignKey> keys{{{"fps_max", "20"}, "fps_max"},
                                 {{"player.friction", "0.1"}, "friction"},
                                 {{"player.longjump", "true"}, "longjump"},
                                 {{"friction_zones", far_shape + R"("scale": 0}])"}, "friction_zones"},
                                 {{"usercmds.0.buttons", R"(["use"])"}, "use"},
                                 {{"usercmds.0.buttons", R"(["attack"])"}, "attack"},
                                 {{"usercmds.0.influence", "2"}, "influence"},
                                 {{"brushes.0.slick", "true"}, "slick"}};
    for (const std::string cvar : {"sv_wateraccelerate", "sv_waterfriction", "sv_rollangle", "sv_rollspeed",
                                   "sv_backspeed", "edgefriction", "pm_walkspeed"}) {
        keys.push_back({{"cvars." + cvar, "7"}, cvar});
    }
    expect_ignored_with_a_warning("source", keys);
}

TEST(ForeignKeys, Doom3RefusesWhatHasNoMeaningThere) {
    expect_refused("idtech4",
                   {{{"pushfields", far_shape + R"("velocity": [1, 0, 0]}])"}, "'pushfields' has no meaning"},
                    {{"teleports", far_shape + R"("destination": [1, 0, 0]}])"}, "'teleports' has no meaning"},
                    {{"gravity_zones", far_shape + R"("scale": 2}])"}, "'gravity_zones' has no meaning"},
                    {{"friction_zones", far_shape + R"("scale": 2}])"}, "'friction_zones' has no meaning"},
                    {{"water", far_shape + R"("current": "+x"}])"}, "'water.current' has no meaning"},
                    {{"brushes.0.conveyor", "[1, 0, 0]"}, "'brushes.conveyor' has no meaning"},
                    {{"usercmds.0.msec", "10"}, "'usercmds.msec' has no meaning"},
                    {{"player.gravity", "2"}, "'player.gravity' has no meaning"},
                    {{"player.punchangle", "[1, 0, 0]"}, "'player.punchangle' has no meaning"}});
}

TEST(ForeignKeys, Doom3RefusesValuesThatItCannotRunWith) {
    expect_refused("idtech4", {{{"cvars.g_gravity", "0"}, "cannot be zero"},
                               {{"gravity_vector", "[0, 0, 0]"}, "cannot be zero"},
                               {{"fps_max", "1001"}, "1 to 1000 whole ms"},
                               {{"frametime", "1.1"}, "1 to 1000 whole ms"},
                               {{"cvars.pm_accelmode", "2"}, "from 0 to 1"},
                               {{"usercmds.0.influence", "4"}, "from 0 to 3"},
                               {{"usercmds.0.knockback", R"({"velocity": [1, 0, 0], "msec": 0})"}, "from 1 to"},
                               {{"usercmds.0.knockback", R"({"msec": 50})"}, "'velocity'"}});
}

TEST(ForeignKeys, Doom3WarnsOfOtherEnginesCvarsAndButtons) {
    expect_ignored_with_a_warning(
        "idtech4", {{{"cvars.sv_gravity", "1"}, "sv_gravity"}, {{"usercmds.0.buttons", R"(["use"])"}, "use"}});
}

}  // namespace
}  // namespace pmsim::test
