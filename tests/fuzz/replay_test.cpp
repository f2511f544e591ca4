#include <gtest/gtest.h>

#include "fuzz/built_cases.hpp"
#include "support/files.hpp"

namespace pmsim::fuzz {
namespace {

std::vector<std::string> cases_of(const Target& target) {
    std::vector<std::string> cases = built_cases(target);
    for (const auto& file : std::filesystem::directory_iterator(test::source_path("tests/fuzz/cases"))) {
        if (file.path().filename() != target.name) continue;
        for (const auto& kept : std::filesystem::directory_iterator(file)) cases.push_back(test::contents_of(kept));
    }
    return cases;
}

class FuzzCases : public testing::TestWithParam<Target> {};

TEST_P(FuzzCases, AreUsedOrRefusedWholeAndCutShort) {
    const std::vector<std::string> cases = cases_of(GetParam());
    ASSERT_FALSE(cases.empty());
    const test::Scratch empty;
    for (const std::string_view bytes : cases) {
        for (const std::size_t size : {bytes.size(), bytes.size() - 1, bytes.size() / 2, std::size_t{0}})
            EXPECT_NO_THROW(feed(GetParam(), {bytes.substr(0, size), empty.folder()})) << bytes.substr(0, size);
    }
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzCases, testing::ValuesIn(targets),
                         [](const auto& each) { return std::string(each.param.name); });

TEST(FuzzTargets, PlayAFixedNumberOfFrames) {
    const test::Scratch scratch;
    const std::string bulk = "s03-------|------|------|0.01|30|-|1000\n";
    scratch.write("yaw.hltas", "version 1\nframes\n" + bulk);
    scratch.write("vectorial.hltas", "version 1\nframes\nstrafing vectorial\ntarget_yaw 0\n" + bulk);
    const auto played = [&](std::string_view text) {
        const Case input{text, scratch.folder()};
        const Scenario scenario = build_within_folder(input);
        return play_briefly(scenario, frames_to_play(scenario, input));
    };
    EXPECT_EQ(played(R"({"hltas": "yaw.hltas"})"), most_frames);
    EXPECT_EQ(played(R"({"hltas": "vectorial.hltas"})"), most_vectorial_frames);
    EXPECT_EQ(played(R"({"usercmds": [{"frames": 1000, "strafe": {"dir": "left"}}]})"), most_frames);
    EXPECT_EQ(played(R"({"usercmds": [{"frames": 1000, "strafe": {"dir": "left", "view": "velocity"}}]})"),
              most_vectorial_frames);
}

TEST(FuzzTargets, ReadNoFileOutsideTheirFolder) {
    const test::Scratch scratch;
    const std::string script = scratch.write("outside.hltas", "version 1\nframes\n");
    scratch.write("home/inside.hltas", "version 1\nframes\n");
    const auto read = [&](const std::string& path) {
        read_scenario({R"({"hltas": ")" + path + "\"}", scratch.folder() / "home"});
    };
    EXPECT_NO_THROW(read("inside.hltas"));
    for (const std::string& path : {script, "\\u002f" + script, "\\\\" + script, std::string("../outside.hltas")})
        EXPECT_THROW(read(path), Error) << path;
}

}  // namespace
}  // namespace pmsim::fuzz
