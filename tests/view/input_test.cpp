#include "view/view_fixture.hpp"

namespace pmsim::test {
namespace {

TEST_F(ViewCommand, GivesTheSameBytesFromAnyFolderOrAPipe) {
    for (const char* extension : {"html", "svg"}) {
        const std::string first = written("pmsim view hop.json", extension);
        EXPECT_TRUE(written("pmsim view \"$PWD/hop.json\"", extension) == first);
        EXPECT_TRUE(written("pmsim view - < hop.json", "svg") == picture("pmsim view <(cat hop.json)"));
    }
}

TEST_F(ViewCommand, ReadsATraceAsPeopleSaveIt) {
    scratch.write("t.csv", "time,x,z,onground\n0,1.5,2,1\n0.5,3,4,0\n");
    const std::string clean = written("pmsim view t.csv", "html");
    scratch.write("t.csv", "\xEF\xBB\xBF# My run\r\nZ;OnGround;Time;X\r\n\r\n2;true;-0;1,5\r\n 4e0 ;false;0,5;\"3\"");
    EXPECT_TRUE(written("pmsim view t.csv", "html") == clean);
}

TEST_F(ViewCommand, RefusesBadInputAndLeavesTheOutputAlone) {
    struct Case {
        std::string script;
        std::vector<std::string> words;
    };
    const std::vector<Case> cases{
        {"pmsim view none.json", {"none.json"}},
        {"pmsim view a.bsp", {"a.bsp", "cannot read it"}},
        {"echo junk > a.map; pmsim view a.map", {"a.map", "line 1"}},
        {"pmsim view - -", {"standard input"}},
        {R"(echo '{"usercmd": []}' | pmsim view -)", {"usercmd", "usercmds"}},
        {"pmsim view hop.json --plot sped", {"--plot", "'speed'"}},
        {"pmsim view hop.json --plot events", {"--plot", "column of numbers"}},
        {"pmsim view hop.json --vary fps_max=20:200:1", {"181 runs", "limit of 32"}},
        {"pmsim view $(yes hop.json | head -33)", {"limit of 32"}},
        {"pmsim run hop.json | pmsim view - --set fps_max=20", {"--set", "scenario"}},
        {R"(printf 'a,b\n1,2\n' | pmsim view -)", {"expected a scenario, a sweep, or a trace"}},
        {R"(printf 'time,x\n' | pmsim view -)", {"no rows"}},
        {R"(printf 'time,x\n0,1\n1,abc\n' | pmsim view -)", {"line 3", "'abc'"}},
        {R"(printf 'time,x\n1,1\n0,1\n' | pmsim view -)", {"line 3", "in order of time"}},
        {R"(printf 'time,x\n,1\n' | pmsim view -)", {"line 2", "expected a time"}},
        {R"(printf 'fps_max,frames,max_speed\n20,1,"1,200"\n' | pmsim view -)", {"line 2", "max_speed"}},
        {"pmsim run hop.json --summary | pmsim view -", {"varies nothing"}},
        {"pmsim sweep hop.json --vary fps_max=20,50 -o s.csv; pmsim view s.csv hop.json", {"s.csv", "by itself"}},
        {"pmsim sweep hop.json --vary player.yaw=0,1 | pmsim view s.csv -", {"expected a sweep of fps_max"}},
    };
    scratch.write("old.html", "old");
    for (const auto& [script, words] : cases) EXPECT_TRUE(is_refused(shell(script + " -o old.html"), words)) << script;
    EXPECT_EQ(scratch.read("old.html"), "old");
    EXPECT_TRUE(is_refused(shell("pmsim view hop.json -o a.png"), {".html or .svg"}));
    EXPECT_TRUE(is_refused(shell("cp hop.json hop; pmsim view hop -o hop"), {"one of the inputs"}));
}

}  // namespace
}  // namespace pmsim::test
