#include "cli/diff/workspace.hpp"

namespace pmsim::test {
namespace {

using TestCommand = JumpWorkspace;

const std::string passing = jump_with(R"json("expect": ["count(jump) == 1"])json");
const std::string failing = jump_with(R"("expect": [{"always": "fall_velocity > -250 or frame < 2"}, "z < 40"])");

TEST_F(TestCommand, AFailureShowsTheValueItsFrameAndTheRowsAround) {
    write("jump.json", jump_with(R"("expect": [{"always": "speed < 1"}, "z > 0"])"));
    EXPECT_EQ(out("pmsim test jump.json", 1), R"(FAIL  jump.json
      expected always speed < 1, found 30 at frame 2
         frame  time  x           y  z          vx  vy  vz         speed  onground  events
         0      0     0           0  36.03125   0   0   0          0      0
         1      0.01  0           0  38.67453   0   0   260.32816  0      0         jump
      >  2      0.02  0.29999998  0  41.237812  30  0   252.32816  30     0
         3      0.03  0.59999996  0  43.721092  30  0   244.32816  30     0
         4      0.04  0.9         0  46.124374  30  0   236.32816  30     0
      see: pmsim run jump.json --explain 2:2
0 passed, 1 failed
)");
}

TEST_F(TestCommand, SearchesFoldersInOneOrderForAnyJobs) {
    ASSERT_EQ(shell("mkdir -p s/deep s/.editor").status, 0);
    write("s/b.JSON", passing);
    write("s/a.json", passing);
    write("s/deep/c.json", passing);
    write("s/.editor/settings.json", "{}");
    write("s/notes.txt", "");
    const std::string listing = "ok    s/a.json\nok    s/b.JSON\nok    s/deep/c.json\n3 passed, 0 failed\n";
    EXPECT_EQ(out("pmsim test s ./s/a.json --jobs 1"), listing);
    EXPECT_EQ(out("pmsim test s --jobs 3"), listing);
}

TEST_F(TestCommand, NothingToTestIsNeverAPass) {
    EXPECT_THAT(out("pmsim test jump.json", 1), HasSubstr("nothing to check"));
    EXPECT_TRUE(is_refused(shell("mkdir empty; pmsim test empty"), {"empty", "no scenario"}));
    EXPECT_TRUE(is_refused(shell("pmsim test jump.json none"), {"none", "no such file"}));
}

TEST_F(TestCommand, BadInputIsStatus2AndTheRestGoOn) {
    write("bad.json", R"({"usercmd": []})");
    write("jump.json", passing);
    const Outcome outcome = shell("pmsim test .");
    EXPECT_TRUE(is_refused(outcome, {"bad.json", "usercmds"}));
    EXPECT_THAT(outcome.out, EndsWith("ok    ./jump.json\n1 passed, 0 failed, 1 could not be tested\n"));
}

TEST_F(TestCommand, AStoredTraceCatchesAChange) {
    EXPECT_THAT(out("pmsim test . --update"), HasSubstr("wrote jump.trace.csv"));
    EXPECT_EQ(read("jump.trace.csv"), out("pmsim run jump.json"));
    EXPECT_THAT(out("pmsim test ."), EndsWith("1 passed, 0 failed\n"));
    write("jump.json", jump_with(R"("cvars": {"sv_gravity": 799})"));
    EXPECT_THAT(out("pmsim test .", 1),
                AllOf(HasSubstr("stored trace: first difference at frame 1, in z, vz"), HasSubstr("--explain 1:1")));
    EXPECT_THAT(out("pmsim test . --tolerance 1"), StartsWith("ok"));
    EXPECT_THAT(out("pmsim test . --update >/dev/null && pmsim test ."), StartsWith("ok"));
}

TEST_F(TestCommand, AStoredTraceMayLackColumnsButNotRows) {
    EXPECT_THAT(out("pmsim run jump.json --columns frame,x,z -o jump.trace.csv; pmsim test ."), StartsWith("ok"));
    EXPECT_THAT(out("pmsim run jump.json | head -n 20 >jump.trace.csv; pmsim test .", 1),
                HasSubstr("at frame 19, which"));
    EXPECT_TRUE(is_refused(shell("echo 1,2 >>jump.trace.csv; pmsim test ."), {"jump.trace.csv", "line 21", "too few"}));
}

TEST_F(TestCommand, UpdateDoesNotHideAFailedExpectation) {
    write("jump.json", failing);
    EXPECT_THAT(out("pmsim test . --update", 1), HasSubstr("expected z < 40"));
}

TEST_F(TestCommand, ExecHoldsAnotherEngineToOurs) {
    EXPECT_THAT(out("pmsim test jump.json --exec 'pmsim run {} --format jsonl --columns x,z'"), StartsWith("ok"));
    const std::string other = "pmsim test jump.json --exec 'pmsim run {} --set cvars.sv_gravity=799' ";
    EXPECT_THAT(out(other, 1), HasSubstr("--exec: first difference at frame 1, in z, vz"));
    EXPECT_THAT(out(other + "--columns x,z --tolerance z=0.1"), StartsWith("ok"));
}

TEST_F(TestCommand, AnEngineThatFailsOrPrintsNoTraceFailsTheTest) {
    EXPECT_THAT(out("pmsim test jump.json --exec 'pmsim run {}; exit 3'", 1), HasSubstr("exited with status 3"));
    EXPECT_THAT(out("pmsim test jump.json --exec 'true {}'", 1), HasSubstr("it is empty"));
    EXPECT_THAT(out("pmsim test jump.json --exec 'yes hello'", 1), HasSubstr("share no column"));
}

TEST_F(TestCommand, ExecPassesAnyPathAsOneArgument) {
    ASSERT_EQ(shell("rm jump.json").status, 0);
    const std::string name = "-a b'c\"d $(touch made) `touch made`;\\ {} *\n.json";
    write(name, jump_with());
    for (const char* command : {"pmsim run {}", "pmsim run '{}'", "pmsim run \"{}\"", "cat {} | pmsim run -"}) {
        EXPECT_THAT(out("pmsim test --exec " + shell_word(command) + " -- " + shell_word(name)), StartsWith("ok"));
    }
    EXPECT_FALSE(std::filesystem::exists(path("made")));
}

TEST_F(TestCommand, JunitIsWellFormedWhateverTheNames) {
    write("jump.json", passing);
    write("<a> & \"b\" \x01\xFF.json", failing);
    write("bad.json", "{");
    write("read.py", R"(import xml.etree.ElementTree as tree
suite = tree.parse("report.xml").getroot()[0]
print(*[suite.get(count) for count in ("tests", "failures", "errors")])
for case in suite:
    print(ascii(case.get("name")), *[fault.tag for fault in case])
print(suite[0][0].text.count("expected"))
)");
    EXPECT_EQ(out("pmsim test . --junit report.xml >/dev/null 2>&1; python3 read.py"), R"(3 1 1
'./<a> & "b" ?\ufffd.json' failure
'./bad.json' error
'./jump.json'
2
)");
    EXPECT_TRUE(is_refused(shell("pmsim test jump.json --junit jump.json"), {"one of the inputs"}));
    EXPECT_EQ(read("jump.json"), passing);
}

}  // namespace
}  // namespace pmsim::test
