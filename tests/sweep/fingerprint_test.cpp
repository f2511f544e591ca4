#include "workspace.hpp"

namespace pmsim::test {
namespace {

class SweepFingerprint : public HopWorkspace {
protected:
    SweepFingerprint() {
        write("a.map", "{\n\"classname\" \"worldspawn\"\n}\n");
        write("plain.json", R"({"map": "a.map", "player": {"origin": [0, 0, 50]}, "usercmds": [{"frames": 2}]})");
    }

    [[nodiscard]] std::string of(const std::string& options) const {
        return output_of("pmsim sweep " + options + " --format jsonl | grep -Eo '\"s[0-9a-f]{16}\"' | uniq");
    }
};

TEST_F(SweepFingerprint, StaysAsStoredSweepsHaveIt) {
    EXPECT_EQ(of("plain.json --vary fps_max=50,100"), "\"sfa22a8216f75b2a9\"\n");
}

TEST_F(SweepFingerprint, IsTheSameForTheSameMeaning) {
    const std::string first = of("plain.json --vary fps_max=50,100");
    output_of("mkdir elsewhere; sed 's/$/\\r/' a.map >elsewhere/b.map");
    write("elsewhere/other.json",
          "\xEF\xBB\xBF// A note.\r\n"
          R"({"description": "Mine", "version": 1,
        "UserCmds": [{/* Two. */ "Frames": 2.0}], "player": {"origin": [0, -0.0, 5e1]}, /* Here. */ "map": "b.map"})");
    for (const std::string options :
         {"elsewhere/other.json --vary fps_max=50,100", "\"$PWD/plain.json\" --vary fps_max=50:100:50",
          "plain.json --vary fps_max=50.0,1e2 --shard 2/2 --jobs 3 --set map=elsewhere/b.map"})
        EXPECT_EQ(of(options), first) << options;
}

TEST_F(SweepFingerprint, FollowsTheContentsOfEveryFile) {
    write("b.map", read("a.map"));
    write("run.hltas", "version 1\nframes\n----------|------|------|0.010|-|-|2\n");
    for (const auto& [options, edit] : std::vector<std::pair<std::string, std::string>>{
             {"plain.json --vary fps_max=50", R"(sed -i '2a"wad" "x"' a.map)"},
             {"plain.json --vary map=a.map,b.map", R"(sed -i '2a"wad" "y"' b.map)"},
             {"run.hltas --vary cvars.sv_gravity=1", "sed -i 's/|2$/|3/' run.hltas"},
         }) {
        const std::string before = of(options);
        output_of(edit);
        EXPECT_NE(of(options), before) << options;
    }
}

TEST_F(SweepFingerprint, TellsApartAxesTooLongToUnroll) {
    EXPECT_NE(of("plain.json --vary player.yaw=1:1e6:1 --shard 1/1000000"),
              of("plain.json --vary player.yaw=1:2e6:2 --shard 1/1000000"));
}

}  // namespace
}  // namespace pmsim::test
