#include "engines/goldsrc/entities/fixtures.hpp"
#include "support/program.hpp"

// Maps on which the game would crash or hang.
namespace pmsim::test::live {
namespace {

void expect_refusal(const std::string& entities, std::initializer_list<std::string_view> words) {
    const std::string message = error_from([&] { Game(entities, idle(30)); });
    EXPECT_EQ(message.find('\n'), std::string::npos) << message;
    EXPECT_NE(message.find("live.map"), std::string::npos) << message;
    for (const std::string_view word : words) EXPECT_NE(message.find(word), std::string::npos) << message;
}

std::string ring_of_relays() {
    return in_frame(3, "target=ping") + thing("trigger_relay", "targetname=ping target=pong") +
           thing("trigger_relay", "targetname=pong target=ping");
}

std::string train_among_corners(const std::string& keys) {
    return thing("func_train", "target=here " + keys, far_away) +
           thing("path_corner", "targetname=here target=there origin=500,0,200") +
           thing("path_corner", "targetname=there target=here origin=500,0,200");
}

TEST(LiveEndless, ALoopOfUsesIsAnErrorThatNamesIt) {
    expect_refusal(ring_of_relays(),
                   {"frame 3", "trigger_relay 'ping' -> trigger_relay 'pong' -> trigger_relay 'ping'"});
}

TEST(LiveEndless, ADoorThatGoesNowhereAndUsesItselfIsAnError) {
    expect_refusal(
        thing("func_door", "targetname=gate target=gate lip=32 spawnflags=32", far_away) + in_frame(1, "target=gate"),
        {"func_door 'gate' -> func_door 'gate'"});
}

TEST(LiveEndless, ATrainAmongCornersInOneSpotIsAnError) {
    expect_refusal(train_among_corners(""), {"frame 0", "'here'", "'there'"});
    expect_refusal(train_among_corners("targetname=tram") + in_frame(2, "target=tram"),
                   {"frame 2", "'here'", "'there'"});
}

TEST(LiveEndless, TheProgramEndsWithStatus2) {
    const Scratch scratch;
    for (const std::string& entities : {ring_of_relays(), train_among_corners("")}) {
        const std::string scenario = scenario_on(scratch.write("live.map", map_with(entities)), idle(5));
        EXPECT_TRUE(is_refused(run_pmsim({"run", scratch.write("loop.json", scenario)}), {"live.map", "without end"}));
    }
}

TEST(LiveEndless, UsesThatFanOutAreAnError) {
    std::string layers = in_frame(1, "target=layer0");
    for (int i = 0; i < 12 * 8; ++i) {
        layers += thing("trigger_relay",
                        "targetname=layer" + std::to_string(i / 8) + " target=layer" + std::to_string(i / 8 + 1));
    }
    expect_refusal(layers, {"frame 1", "'layer0' -> trigger_relay 'layer1'"});
}

TEST(LiveEndless, DelaysThatMultiplyAreAnError) {
    const std::string echo = thing("trigger_relay", "targetname=echo target=echo delay=0.01");
    expect_refusal(echo + echo + in_frame(1, "target=echo"), {"delays or copies", "'echo'"});
}

TEST(LiveEndless, CopiesThatMultiplyAreAnError) {
    expect_refusal(
        thing("multi_manager", "targetname=echo spawnflags=1 echo=0 echo#1=0 nothing=100") + in_frame(1, "target=echo"),
        {"'echo'"});
}

TEST(LiveEndless, ALoopThroughADelayIsNoError) {
    const Game game(thing("trigger_relay", "targetname=tick target=tick delay=0.02 triggerstate=2") + lamp("tick") +
                        in_frame(2, "target=tick"),
                    idle(9));
    EXPECT_EQ(game.changes("#3"), (Frames{2, 4, 6, 8}));
}

}  // namespace
}  // namespace pmsim::test::live
