#include <algorithm>

#include "core/text.hpp"
#include "workspace.hpp"

namespace pmsim::test {
namespace {

class SolveCommand : public HopWorkspace {
protected:
    [[nodiscard]] std::vector<std::pair<double, double>> intervals(const std::string& options) const {
        const std::string table = output_of("pmsim solve " + options);
        EXPECT_THAT(table, testing::StartsWith("from,to\n"));
        std::vector<std::pair<double, double>> found;
        for (const std::string_view line : split(table, '\n')) {
            const std::vector<std::string_view> cells = split(line, ',');
            if (const auto from = parse_number(cells.front()))
                found.emplace_back(*from, parse_number(cells.back()).value());
        }
        return found;
    }

    [[nodiscard]] bool passes(const std::string& setting, double value) const {
        return shell("pmsim run --summary --check " + setting + "=" + to_text(value)).status == 0;
    }
};

TEST_F(SolveCommand, FindsTheWidestGapAndRunsConfirmIt) {
    const auto found =
        intervals("scenarios/gap.json --vary params.gap=100:400 --where \"ground == 'far'\" --samples 16");
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].first, 100);
    EXPECT_TRUE(passes("scenarios/gap.json --set params.gap", found[0].second - 0.01));
    EXPECT_FALSE(passes("scenarios/gap.json --set params.gap", found[0].second + 0.01));
}

TEST_F(SolveCommand, GivesTheSameWhetherOrNotItsRunsCanBePlayedSideBySide) {
    const std::string options = "scenarios/jumpbug.json --vary params.height=480:506 --samples 100 --precision 0.01 ";
    const auto found = intervals(options + "--where 'count(jumpbug) > 0' --jobs 1");
    EXPECT_EQ(found.size(), 3);
    // A question about the line needs each run's details, and so keeps the runs apart.
    EXPECT_EQ(intervals(options + "--where 'count(jumpbug) > 0 and line > 0'"), found);
}

TEST_F(SolveCommand, NamesTheLowestValueThatFailsAmongRunsPlayedSideBySide) {
    const std::string input = R"*('usercmds=[{"frames": 9}, {"boost": ["1 / (yaw - 3)", 0, 0], "frames": "9 - p"}]')*";
    const auto result = shell("pmsim solve scenarios/jump.json --set params.p=0 --set player.yaw=p --set " + input +
                              " --vary params.p=0:15 --samples 16 --where 'x > 0' --jobs 1");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, testing::HasSubstr("at params.p=3: "));
}

TEST_F(SolveCommand, FindsSeveralJumpbugWindowsForAnyJobs) {
    const std::string options =
        "scenarios/jumpbug.json --vary params.height=480:506 --where 'count(jumpbug) > 0' --samples 27 --precision "
        "0.01";
    const auto found = intervals(options + " --jobs 1");
    ASSERT_EQ(found.size(), 3);
    for (const auto& [from, to] : found) {
        EXPECT_NEAR(to - from, 2, 0.03);
        EXPECT_TRUE(passes("scenarios/jumpbug.json --set params.height", from));
        EXPECT_FALSE(passes("scenarios/jumpbug.json --set params.height", from - 0.02));
    }
    EXPECT_EQ(intervals(options + " --jobs 6"), found);
}

TEST_F(SolveCommand, FindsWindowsThatAreCloserTogetherThanItsFirstSamples) {
    // Windows 2 wide and 3.8 apart, like those of a jumpbug, but quicker to play.
    const std::string options =
        "hop.json --set usercmds=[{}] --vary params.k=0:3887.4 --where 'k < 100 and k - 3.8 * floor(k / 3.8) < 2'";
    const auto found = intervals(options);
    ASSERT_EQ(found.size(), 27);
    for (std::size_t i = 0; i < found.size(); ++i) EXPECT_NEAR(found[i].first, 3.8 * static_cast<double>(i), 0.004);
}

TEST_F(SolveCommand, IsRightAtEveryWholeRateOverAGap) {
    const auto found = intervals("scenarios/maps/gap.json --vary fps_max=20:1000 --where \"ground == 'far'\"");
    std::istringstream landings(
        output_of("pmsim sweep scenarios/maps/gap.json --vary fps_max=20:1000:1 --format jsonl"
                  " --measure \"made=ground == 'far'\" | sed -E 's/.*\"made\": (.).*/\\1/'"));
    for (int rate = 20; rate <= 1000; ++rate) {
        bool is_made = false;
        ASSERT_TRUE(landings >> is_made);
        const auto covers = [&](const auto& interval) { return interval.first <= rate && rate <= interval.second; };
        EXPECT_EQ(std::ranges::any_of(found, covers), is_made) << rate;
    }
}

TEST_F(SolveCommand, FindsEveryJumpbugWindowOverAWideRange) {
    EXPECT_EQ(intervals("scenarios/jumpbug.json --vary params.height=100:4000 --where 'count(jumpbug) > 0'").size(),
              280);
}

TEST_F(SolveCommand, SeesTheVariedParamInItsCondition) {
    EXPECT_EQ(output_of("pmsim solve hop.json --vary params.k=0:8 --where 'k >= frame' --samples 5 --format json"),
              "{\"version\": 1, \"rows\": [\n{\"from\": 5, \"to\": 8}\n]}\n");
}

TEST_F(SolveCommand, TriesWholeNumbersForACount) {
    EXPECT_EQ(output_of("pmsim solve hop.json --vary usercmds.1.frames=1:12 --where 'time > 0.075'"),
              "from,to\n7,12\n");
    EXPECT_EQ(
        output_of("pmsim solve hop.json --set usercmds.1.frames=n --vary params.n=1:12 --whole --where 'frame < 4'"),
        "from,to\n1,2\n");
}

TEST_F(SolveCommand, ExitsWithOneWhenThereIsNoInterval) {
    const Outcome outcome = shell("pmsim solve hop.json --vary params.height=0:9 --where 'health < 0' --samples 4");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "from,to\n");
}

TEST_F(SolveCommand, RefusesBadInput) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--vary fps_max=10:20 --where sped", "--where: unknown name 'sped'; did you mean 'speed'"},
        {"--vary fps_max=10:20 --where \"ground != 'flor'\"", "did you mean 'floor'"},
        {"--vary fps_max=10:20 --where ground", "expected a condition"},
        {"--vary fps_max=20:10 --where z", "LOW below HIGH"},
        {"--vary fps_max=10:20:1 --where z", "LOW:HIGH"},
        {"--vary engine=1:2 --where z", "a single number"},
        {"--vary fps_max=10:20 --where z --precision 0", "--precision"},
        {"--vary fps_max=10:20 --where z --samples 1", "--samples"},
        {"--vary fps_max=10:3e7 --where z --samples 2", "at fps_max=30000000"},
    };
    for (const auto& [options, words] : cases)
        EXPECT_TRUE(is_refused(shell("pmsim solve hop.json " + options), {words}));
}

}  // namespace
}  // namespace pmsim::test
