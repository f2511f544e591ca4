#include <map>

#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

using Frames = std::vector<std::uint64_t>;

Frames every(std::uint64_t first, std::uint64_t last, std::uint64_t stride = 1) {
    Frames frames;
    for (std::uint64_t frame = first; frame <= last; frame += stride) frames.push_back(frame);
    return frames;
}

/// The recorded traces have no events, so these pin them. An event that is not listed must not happen.
void expect_events(const std::string& name, std::map<Event, Frames> wanted) {
    const Scenario scenario = load_scenario(source_path("tests/conformance/goldsrc/" + name + ".json"));
    const std::vector<Frame> rows = rows_of(scenario);
    for (const EventInfo& event : event_table)
        EXPECT_EQ(frames_with(rows, event.event), wanted[event.event]) << name << ": " << event.name;
}

TEST(GoldSrcEvents, Jumps) {
    using enum Event;
    expect_events("jumpbug_hit",
                  {{duck, {1}}, {jump, {109}}, {bhop_cap, {109}}, {jumpbug, {109}}, {unduck, {109}}, {land, {175}}});
    expect_events(
        "longjump",
        {{jump, {34, 205}}, {longjump, {34, 205}}, {duck, {35, 195}}, {land, {113, 272}}, {unduck, {125, 212}}});
    expect_events("ducktap", {{ducktap, {32, 68, 104}}, {land, {52, 88, 124}}});
    expect_events("waterjump", {{waterjump, {38}}, {land, {63}}});
}

TEST(GoldSrcEvents, EdgesAndSlopes) {
    using enum Event;
    expect_events("edgebug", {{edgebug, {108}}});
    expect_events("slope_run_60fps", {{slope_bounce, every(15, 165, 25)}, {land, every(39, 164, 25)}});
    expect_events("rampslide", {{land, {12, 187}}, {rampslide, every(13, 186)}});
}

TEST(GoldSrcEvents, Triggers) {
    using enum Event;
    expect_events("push_horizontal", {{push_boost, {74}}});
    expect_events("teleport", {{teleport, {32}}, {land, {82}}});
}

TEST(GoldSrcEvents, Mishaps) {
    using enum Event;
    expect_events("stuck_in_corner", {{stuck, every(1, 191)}, {land, {192}}});
    expect_events("death_by_fall", {{duck, {1}}, {land, {138}}, {fall_damage, {138}}, {death, {138}}, {unduck, {139}}});
}

}  // namespace
}  // namespace pmsim::test
