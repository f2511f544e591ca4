#include "stepping/batch.hpp"

#include <cmath>
#include <numeric>

#include <gmock/gmock.h>

#include "input/playing.hpp"
#include "math/split_mix.hpp"
#include "stepping/own_input.hpp"
#include "support/allocations.hpp"
#include "support/row_bits.hpp"

namespace pmsim::test {
namespace {

using Numbers = std::vector<double>;
using testing::ElementsAre;

constexpr double jump_mask = Buttons{Button::jump}.bits();

template <class Number>
const std::vector<Number>& array_in(const ArrayTable& table, std::string_view name) {
    return std::get<std::vector<Number>>(std::ranges::find(table, name, &NamedArray::name)->values);
}

Numbers counting(std::size_t count) {
    Numbers numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

TEST(Batches, EachPlayerMovesAsItWouldAlone) {
    const Numbers yaws = counting(70);
    for (const std::uint64_t jobs : {1, 3}) {
        Batch batch(on_floor(R"([{"keys": ["forward"]}])", {{"fps_max", "72"}}), {.players = 70, .jobs = jobs});
        batch.step({.forwardmove = Numbers{400}, .yaw = yaws, .buttons = Numbers{jump_mask}, .frames = yaws});
        for (const std::size_t player : {0, 31, 32, 69}) {
            const std::string n = std::to_string(player);
            const Scenario alone =
                on_floor(R"([{"keys": ["forward"]}, {"forwardmove": 400, "buttons": ["jump"], "yaw": )" + n +
                             R"(, "frames": )" + n + "}]",
                         {{"fps_max", "72"}});
            EXPECT_EQ(array_in<float>(batch.rows(), "y")[player], rows_of(alone).back().origin.y) << player;
        }
        EXPECT_EQ(array_in<std::uint32_t>(batch.rows(), "events")[69], (Events{Event::jump, Event::land}).bits());
    }
}

/// Gives both batches one random step, and sometimes starts a player again.
void step_alike(Batch& one, Batch& other, int step, SplitMix& random) {
    const auto each = [&](int period, double low, double high, double grain) {
        Numbers numbers(step % period == 0 ? one.size() : 0);
        for (double& number : numbers) number = grain * std::floor((low + (high - low) * random.uniform()) / grain);
        return numbers;
    };
    const Numbers yaw = each(7, -40, 40, 0.01);
    const Numbers pitch = each(11, -80, 80, 0.01);
    Numbers buttons = each(1, 0, 1.1, 1);
    // Every third player stays ducked for most of the time, and a few tap the use key.
    for (std::size_t player = 0; player < buttons.size(); ++player) {
        if (player % 3 == 0 && step % 100 > 20) buttons[player] += Buttons{Button::duck}.bits();
        if ((player + step) % 41 == 0) buttons[player] += Buttons{Button::use}.bits();
    }
    const Numbers side = each(1, -400, 400, 0.01);
    const Numbers turn = each(1, -2, 2, 0.01);
    // This step is so long that it is played in parts.
    const bool is_long = step == 250;
    const Numbers frames = is_long ? Numbers{7100} : each(2, 0, 4, 1);
    const Numbers forward{is_long ? 0.0 : 400.0};
    std::vector<std::uint8_t> chosen(one.size());
    chosen[step % one.size()] = 1;
    for (Batch* batch : {&one, &other}) {
        batch->step({forward, side, {}, pitch, yaw, turn, buttons, frames});
        if (step % 13 == 0) batch->reset(chosen);
    }
}

TEST(Batches, OneThatAsksOnlyForTheMotionGivesTheSameBits) {
    SplitMix random(1);
    for (const std::string engine : {"goldsrc", "cs16"}) {
        const Scenario scenario = on_floor(R"([{"frames": 3, "msec": 7}])",
                                           {{"engine", engine},
                                            {"fps_max", "72"},
                                            {"brushes.1", R"({"mins": [150, -999, 0], "maxs": [200, 999, 30]})"}});
        Batch whole(scenario, {.players = 37});
        auto lean = std::make_unique<Batch>(scenario, BatchChoices{.players = 37, .columns = "vz,x,y,z,vx,vy"});
        for (int step = 0; step < 300; ++step) {
            if (step == 100) lean = std::make_unique<Batch>(*lean);
            step_alike(whole, *lean, step, random);
            for (const NamedArray& array : lean->rows())
                ASSERT_EQ(bits_of_each(array_in<float>(lean->rows(), array.name)),
                          bits_of_each(array_in<float>(whole.rows(), array.name)))
                    << step;
        }
    }
}

TEST(Batches, AStepAllocatesNothingForEachPlayer) {
    const auto allocations_for = [](std::size_t players) {
        Batch batch(on_floor("[]"),
                    {.players = players, .jobs = 1, .measures = {{"top", "max(z)"}}, .reward = "speed"});
        const Numbers yaws = counting(players);
        const Numbers forward{400};
        const std::vector<std::uint8_t> everyone(players, 1);
        const auto episode = [&] {
            for (int frame = 0; frame < 30; ++frame) batch.step({.forwardmove = forward, .yaw = yaws});
            batch.reset(everyone);
        };
        episode();
        return allocations_in(episode);
    };
    EXPECT_EQ(allocations_for(200), allocations_for(2));
}

TEST(Batches, MeasureTheLastRowAndAddUpTheRewardUntilAPlayerStops) {
    Batch batch(on_floor(R"([{"frames": 2}])"), {.players = 2,
                                                 .columns = "frame,line",
                                                 .measures = {{"seen", "count(frame > 0)"}, {"none", "first(x, jump)"}},
                                                 .reward = "frame",
                                                 .stop = "frame == 5"});
    batch.step({.frames = Numbers{2, 9}});
    EXPECT_THAT(array_in<double>(batch.rows(), "reward"), ElementsAre(3 + 4, 3 + 4 + 5));
    EXPECT_THAT(array_in<double>(batch.rows(), "seen"), ElementsAre(4, 5));
    EXPECT_THAT(array_in<float>(batch.rows(), "line"), ElementsAre(2, 2));
    EXPECT_TRUE(std::isnan(array_in<double>(batch.rows(), "none")[0]));
    EXPECT_TRUE(!batch.has_stopped(0) && batch.has_stopped(1));
    batch.reset(std::vector<std::uint8_t>{0, 1});
    EXPECT_THAT(array_in<double>(batch.rows(), "seen"), ElementsAre(4, 2));
    EXPECT_THAT(array_in<double>(batch.rows(), "reward"), ElementsAre(7, 0));
}

TEST(Batches, ALongStepIsPlayedInPartsAndAnInterruptUndoesThem) {
    constexpr std::size_t players = 4096;
    Numbers frames(players);
    frames.back() = 150;
    const BatchInput input{.forwardmove = frames, .yaw = frames, .yaw_step = frames, .frames = frames};
    Batch batch(on_floor("[]"), {.players = players, .jobs = 2, .reward = "1"});
    int parts = 0;
    const auto interrupt_second = [&] {
        if (++parts == 2) throw std::range_error("interrupted");
    };
    EXPECT_THROW(batch.step(input, interrupt_second), std::range_error);
    batch.step(input);
    const Scenario alone = on_floor(R"([{"forwardmove": 150, "yaw": 150, "yaw_step": 150, "frames": 150}])");
    EXPECT_EQ(array_in<float>(batch.rows(), "x").back(), rows_of(alone).back().origin.x);
    EXPECT_EQ(array_in<double>(batch.rows(), "reward").back(), 150);
}

TEST(Batches, AnInterruptUndoesAStepInLanesToo) {
    constexpr std::size_t players = 4096;
    Batch batch(on_floor("[]"), {.players = players, .jobs = 2, .columns = "x"});
    const Numbers forward{150};
    batch.step({.forwardmove = forward, .frames = Numbers{5}});
    int parts = 0;
    const auto interrupt_second = [&] {
        if (++parts == 2) throw std::range_error("interrupted");
    };
    const Numbers frames{150};
    EXPECT_THROW(batch.step({.forwardmove = forward, .frames = frames}, interrupt_second), std::range_error);
    batch.step({.forwardmove = forward, .frames = frames});
    const float alone = rows_of(on_floor(R"([{"forwardmove": 150, "frames": 155}])")).back().origin.x;
    EXPECT_THAT(array_in<float>(batch.rows(), "x"), testing::Each(alone));
}

TEST(Batches, BadInputIsNamedAndMovesNobody) {
    Batch batch(on_floor("[]"), {.players = 3});
    const auto fault_in = [&](const BatchInput& input) { return error_from([&] { batch.step(input); }); };
    EXPECT_EQ(fault_in({.yaw = Numbers{0, 0, std::nan("")}}),
              "yaw[2]: expected a number from -10000000 to 10000000, found nan");
    EXPECT_EQ(fault_in({.sidemove = Numbers{0, 0}}), "sidemove: expected 3 numbers or one, found 2");
    EXPECT_EQ(fault_in({.buttons = Numbers{1 << 15}}), "buttons: expected a whole number from 0 to 32767, found 32768");
    EXPECT_THAT(fault_in({.frames = Numbers{1.5}}), testing::StartsWith("frames: expected a whole number"));
    EXPECT_THAT(array_in<std::int64_t>(batch.rows(), "frame"), ElementsAre(0, 0, 0));
}

TEST(Batches, WarnOnceOfAButtonThatTheEngineLacks) {
    Batch batch(on_floor("[]"), {});
    const Numbers sprint{static_cast<double>(Buttons{Button::sprint}.bits())};
    EXPECT_THAT(batch.step({.buttons = sprint}), ElementsAre("step: the button sprint has no effect in goldsrc"));
    EXPECT_THAT(batch.step({.buttons = sprint}), testing::IsEmpty());
}

TEST(TraceArrays, HoldEveryRowUpToALimit) {
    const Scenario scenario = scenario_from(R"({"brushes": [{"name": "floor", "mins": [-9, -9, -9], "maxs": [9, 9, 0]}],
        "player": {"feet": [0, 0, 0]}, "usercmds": [{"frames": 299}, {"keys": ["jump"]}]})");
    const ArrayTable table = trace_arrays(scenario, "z,ground,line");
    EXPECT_EQ(array_in<float>(table, "z").size(), 301U);
    EXPECT_EQ(array_in<float>(table, "z").back(), rows_of(scenario).back().origin.z);
    EXPECT_EQ(array_in<float>(table, "line").back(), 2);
    const auto& ground = std::get<TextArray>(table[1].values);
    EXPECT_EQ(ground.texts()[ground.codes()[299]], "floor");
    EXPECT_EQ(ground.texts()[ground.codes()[300]], "");
    EXPECT_THAT(error_from([&] { trace_arrays(scenario, "x,y", {}, 600); }), testing::HasSubstr("limit of 600 cells"));
}

}  // namespace
}  // namespace pmsim::test
