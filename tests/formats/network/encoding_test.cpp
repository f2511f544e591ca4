#include "formats/network/encoding.hpp"

#include "analysis/observer/watching.hpp"
#include "math/split_mix.hpp"

namespace pmsim::test {
namespace {

using enum Encoding::Type;

TEST(Encoding, GivesTheWorkedCodes) {
    struct Example {
        Encoding encoding;
        float value;
        std::int64_t code;
        float read_back;
    };
    const std::vector<Example> examples{
        {{signed_float, 16, 8}, 320.1F, 2560, 320},
        {{signed_float, 16, 8}, -320.1F, -2560, -320},
        {{signed_float, 16, 8}, 0.124F, 0, 0},
        {{signed_float, 16, 8}, 268.32816F, 2146, 268.25F},
        {{signed_float, 16, 8}, -5000, -32767, -4095.875F},
        {{signed_float, 18, 32}, 36.03125F, 1153, 36.03125F},
        {{signed_float, 18, 32}, 100.02F, 3200, 100},
        {{signed_float, 18, 32}, 5000, 131071, 4095.96875F},
        {{signed_float, 21, 128}, -100.02F, -12802, -100.015625F},
        {{unsigned_float, 8, 1, 0.1F}, 25, 25, 2.5F},
        {{angle, 16}, 100, 18204, 99.99755859375F},
        {{angle, 16}, -100, 47332, 260.00244140625F},
        {{angle, 16}, 450, 16384, 90},
        {{angle, 16}, -0.001F, 0, 0},
    };
    for (const Example& example : examples) {
        EXPECT_EQ(encode(example.encoding, example.value), example.code) << example.value;
        EXPECT_EQ(quantise(example.encoding, example.value), example.read_back) << example.value;
    }
}

TEST(Encoding, WithoutASignANegativeCodeIsTheLargest) {
    EXPECT_EQ(encode({unsigned_float, 8}, -1), 255);
    EXPECT_EQ(encode({unsigned_float, 8}, -0.5F), 0);
    EXPECT_EQ(encode({unsigned_float, 8}, 300), 255);
}

TEST(Encoding, WorksAtOneBitAndAtThirtyTwo) {
    EXPECT_EQ(encode({signed_float, 1}, 5), 0);
    EXPECT_EQ(encode({signed_float, 32, 1e30F}, -1e30F), -2147483647);
    EXPECT_EQ(encode({unsigned_float, 32}, 1e30F), 4294967295);
    EXPECT_EQ(quantise({angle, 32}, -90), 270);
}

TEST(Encoding, ASignedErrorIsUnderOneStepAndTowardZero) {
    SplitMix random(1);
    for (int i = 0; i < 2000; ++i) {
        const auto value = static_cast<float>(8000 * random.uniform() - 4000);
        const float lost = std::abs(value) - std::abs(quantise({signed_float, 16, 8}, value));
        ASSERT_TRUE(lost >= 0 && lost < 0.125F) << value;
    }
}

TEST(Encoding, ShortsSendTheYawAsAQuaternion) {
    EXPECT_EQ(encode(shorts_layout().orientation, 0.76604444F), 25100);
    EXPECT_EQ(encode(shorts_layout().orientation, 0.64278761F), 21062);
    const Watched turned("hold", {{"player.yaw", "100"}, {"network.quantisation", "shorts"}});
    EXPECT_NEAR(turned.snapshot(1).pose.yaw, 99.9984, 0.00005);
}

TEST(Encoding, MetresAreSentAsThirtyTwoUnits) {
    const Scenario scenario = scenario_from(R"({"engine": "cryengine", "player": {"origin": [1.001, 500, 0]},
        "usercmds": [{"frames": 1}], "network": {"quantisation": "delta"}})");
    std::vector<Packet> packets;
    observe(scenario, {.packet = [&](const Packet& packet) { packets.push_back(packet); }});
    EXPECT_EQ(packets.at(0).snapshot.pose.position, (Vec3d{1 + 1.0 / 1024, 4095.96875 / 32, 0}));
}

TEST(Encoding, AMethodPaysForItsGroups) {
    const auto sizes = [](const SnapshotLayout& layout) {
        return std::array{payload_bytes(layout, Group::position), payload_bytes(layout, Group::velocity),
                          payload_bytes(layout, Group::acceleration), payload_bytes(layout, Group::force)};
    };
    EXPECT_THAT(sizes({}), testing::ElementsAre(28, 56, 84, 120));
    EXPECT_THAT(sizes(shorts_layout()), testing::ElementsAre(14, 28, 42, 60));
    EXPECT_THAT(sizes(delta_layout(half_life_structures(), player_structure)), testing::ElementsAre(9, 17, 25, 37));
}

TEST(SplitMix, StartsWithThePublishedValues) {
    EXPECT_EQ(SplitMix(0).next(), 0xE220A8397B1DCDAF);
    SplitMix random(1);
    EXPECT_EQ(random.next(), 0x910A2DEC89025CC1);
    EXPECT_EQ(random.next(), 0xBEEB8DA1658EEC67);
    EXPECT_EQ(random.next(), 0xF893A2EEFB32555E);
    EXPECT_EQ(SplitMix(1).uniform(), 0.5665615751722809);
}

}  // namespace
}  // namespace pmsim::test
