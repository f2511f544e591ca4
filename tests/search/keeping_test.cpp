// What a search must leave alone, for its result to work in the game.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "pmsim/formats/scenario_source.hpp"
#include "pmsim/sim/run.hpp"

#include "math/arithmetic.hpp"
#include "support/scenarios.hpp"
#include "support/workspace.hpp"

namespace pmsim::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class OptimizeKeeps : public Workspace {
protected:
    static std::string hops(int yaw, int frames, const std::string& actions = "------",
                            const std::string& commands = "") {
        return "s03lj-----|------|" + actions + "|0.010000001|" + std::to_string(yaw) + "|-|" + std::to_string(frames) +
               (commands.empty() ? "" : "|" + commands) + "\n";
    }

    static std::string idle(int frames, const std::string& commands = "") {
        return "----------|------|------|0.010000001|-|-|" + std::to_string(frames) +
               (commands.empty() ? "" : "|" + commands) + "\n";
    }

    void give_script(const std::string& body, const std::string& header = "") {
        write(input_ = "in.hltas", "version 1\nhlstrafe_version 5\n" + header + "frames\n" + body);
        output_ = "out.hltas";
    }

    void give_segments(const std::string& segments) {
        write(input_ = "in.json", R"({"brushes": [{"mins": [-4096, -4096, -64], "maxs": [4096, 4096, 0]}],
                                      "player": {"feet": [0, 0, 0]}, "usercmds": [)" +
                                      segments + "]}");
        output_ = "out.json";
    }

    /// Returns the text written, which must do better than the input.
    std::string minimized(const std::string& arguments) {
        outcome_ = shell("pmsim optimize " + input_ + " --evaluations 300 -o " + output_ + " --minimize " + arguments);
        EXPECT_EQ(outcome_.status, 0) << outcome_.err;
        EXPECT_LT(figure("best"), figure("initial"));
        return read(output_);
    }

    [[nodiscard]] double figure(const char* name) const { return nlohmann::json::parse(outcome_.out)[name]; }
    [[nodiscard]] const std::string& warnings() const { return outcome_.err; }

    void expect_the_same_presses(std::size_t count) const {
        const std::vector<Press> before = presses_in(input_);
        const std::vector<Press> after = presses_in(output_);
        ASSERT_EQ(before.size(), count);
        ASSERT_EQ(after.size(), count);
        for (std::size_t i = 0; i < count; ++i) {
            EXPECT_EQ(after[i].is_use, before[i].is_use);
            EXPECT_LE(length(after[i].from - before[i].from), 8);
            EXPECT_NEAR(after[i].yaw, before[i].yaw, 2);
        }
    }

private:
    struct Press {
        bool is_use;
        Vec3 from;
        float yaw;
    };

    [[nodiscard]] std::vector<Press> presses_in(const std::string& file) const {
        const std::vector<Frame> rows = rows_of(load_scenario(path(file)));
        std::vector<Press> presses;
        for (std::size_t i = 1; i < rows.size(); ++i) {
            const bool is_use = rows[i].buttons.has(Button::use);
            if (is_use || rows[i].buttons.has(Button::attack))
                presses.push_back({is_use, rows[i - 1].origin, rows[i].view.yaw});
        }
        return presses;
    }

    std::string input_;
    std::string output_;
    Outcome outcome_;
};

TEST_F(OptimizeKeeps, AScriptsPressesWhereTheyHappen) {
    const std::string presses = hops(0, 1, "--u---") + "// shoot\n" + hops(0, 1, "---1--") + hops(0, 2, "----2r");
    give_script(hops(0, 50) + presses + hops(30, 80));
    const std::string text = minimized("time --where 'x > 500'");
    expect_the_same_presses(2);
    EXPECT_THAT(text, HasSubstr(presses));
    EXPECT_EQ(text.find("2r"), text.rfind("2r"));
}

TEST_F(OptimizeKeeps, APressButReachesItSooner) {
    give_segments(R"({"frames": 30}, {"frames": 40, "keys": ["forward"]}, {"frames": 2, "keys": ["attack"]})");
    minimized("time");
    expect_the_same_presses(2);
    EXPECT_LT(figure("frames"), 50);
}

TEST_F(OptimizeKeeps, ARepeatThatHoldsAPressAndTheWaitAfterIt) {
    give_segments(R"({"repeat": 3, "usercmds": [{"frames": 9, "keys": ["forward"]}, {"keys": ["use"]}]},
                     {"frames": 17}, {"frames": 60, "keys": ["forward"], "yaw": 40})");
    EXPECT_THAT(minimized("time --where 'x > 120'"), HasSubstr("]},\n    {\"frames\": 17},"));
    expect_the_same_presses(3);
}

TEST_F(OptimizeKeeps, TheLengthOfAPressThatAnUntilEnds) {
    give_segments(R"({"frames": 9}, {"until": "frame >= 10", "frames": 20, "keys": ["attack"]},
                     {"frames": 40, "keys": ["forward"], "yaw": 60})");
    minimized("time --where 'x > 20'");
    expect_the_same_presses(1);
}

TEST_F(OptimizeKeeps, ThePlaceOfACommandThatActsOrOfABoost) {
    give_script(hops(90, 40) + hops(0, 60, "------", "sv_gravity 700"));
    minimized("time --where 'x > 150'");
    const auto place_of = [&](const std::string& file, const std::string& effect) {
        const Scenario plain = scenario_from(out("pmsim run " + file + " --emit-usercmds -"));
        pmsim::Run run(plain);
        Vec3 from;
        do {
            from = run.frame().origin;
        } while (run.advance() && run.command().effects == nullptr);
        EXPECT_GT(from.y, 50) << effect;
        return from;
    };
    // The new gravity reaches the movement a frame after its command, and a frame is up to 6 units.
    EXPECT_LE(length(place_of("out.hltas", "cvar") - place_of("in.hltas", "cvar")), 8 + 2 * 6);

    give_segments(R"({"frames": 40, "keys": ["moveleft"]}, {"frames": 60, "keys": ["forward"], "boost": [300, 0, 0]})");
    minimized("time --where 'x > 150'");
    EXPECT_LE(length(place_of("out.json", "boost") - place_of("in.json", "boost")), 8);
}

TEST_F(OptimizeKeeps, TheWaitsAfterLoads) {
    const std::string goal = "time --where 'x > 200'";
    give_script("// loading\n" + idle(30) + idle(2) + hops(30, 90), "load_command map mine;bxt_timer_reset\n");
    EXPECT_THAT(minimized(goal), HasSubstr("frames\n// loading\n" + idle(30) + idle(2)));
    for (const std::string& load : {std::string("save here\n"), std::string("reset 1\n"), idle(1, "load quick")}) {
        give_script(hops(0, 10) + load + idle(30) + hops(30, 90));
        EXPECT_THAT(minimized(goal), HasSubstr(load + idle(30)));
    }
    give_script(idle(30) + hops(0, 60));
    minimized(goal);
    EXPECT_LT(figure("frames"), 70) << "with no load, idle frames are fair game";
}

TEST_F(OptimizeKeeps, WhatCannotChangeTheObjective) {
    const std::string later = "// later\n" + hops(90, 40) + hops(180, 40, "------", "bxt_timer_stop");
    give_script(hops(40, 100) + later);
    for (const char* where : {"", " --where 'first(y, x > 150) < 500'", " --where 'health > 0'"}) {
        EXPECT_THAT(minimized(std::string("'first(time, x > 150)'") + where), EndsWith(later)) << where;
        EXPECT_EQ(warnings(), "");
    }
    EXPECT_THAT(minimized("time --where 'x > 150' --set 'stop=x > 150'"), EndsWith(later));
    EXPECT_THAT(minimized("'0 - max(x * (time < 0.5))'"), EndsWith(later));

    const std::string segments = R"({"until": "land", "seconds": 0.3, "keys": ["jump"]},
    {"seconds": 0.2, "keys": ["back"]})";
    give_segments(R"({"seconds": 1, "keys": ["forward"], "yaw": 40},)" + segments);
    EXPECT_THAT(minimized("'first(time, x > 100)'"), HasSubstr(R"("keys": ["forward"], "yaw": 40},
    )" + segments));
}

TEST_F(OptimizeKeeps, ALaterPressAndSaysThatItHasMoved) {
    const std::string later = hops(90, 20) + hops(90, 1, "--u---");
    give_script(hops(40, 100) + later);
    EXPECT_THAT(minimized("'first(time, x > 150)'"), EndsWith(later));
    EXPECT_THAT(warnings(), HasSubstr("now happen elsewhere"));
}

TEST_F(OptimizeKeeps, AnInputThatIsAllPressesAndSaysSo) {
    give_script(hops(0, 20, "---1--"));
    const Outcome outcome = shell("pmsim optimize in.hltas --minimize x --where 'frame <= 20' --evaluations 20 -o -");
    EXPECT_EQ(outcome.out, read("in.hltas"));
    EXPECT_THAT(outcome.err, HasSubstr("is a press or a wait"));
}

TEST_F(OptimizeKeeps, TheCvarsInTheLoadCommand) {
    give_script(hops(30, 90), "load_command sv_gravity 600; sv_friction 3;echo \"a;b\" // note\n");
    const std::string text = minimized(
        "0-x --where 'frame <= 90' --set cvars.bxt_bhopcap=0 --set cvars.sv_gravity=1e-7 --set cvars.sv_rollangle=2");
    EXPECT_THAT(text, StartsWith("version 1\nhlstrafe_version 5\nload_command sv_friction 3;echo \"a;b\";"));
    for (const char* setting : {";bxt_bhopcap 0", ";sv_gravity 0.0000001", ";sv_rollangle 2"})
        EXPECT_THAT(text, HasSubstr(setting));
    const Outcome alone = shell("pmsim run out.hltas --summary");
    EXPECT_FLOAT_EQ(nlohmann::json::parse(alone.out)["x"], static_cast<float>(-figure("best")));
    EXPECT_EQ(alone.err, "");
}

}  // namespace
}  // namespace pmsim::test
