#include "support/jump_workspace.hpp"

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

TEST_F(TestCommand, AnEmptyValueIsNoMissingOption) {
    write("jump.json", passing);
    for (const std::string option : {"--exec", "--columns", "--junit", "--tolerance"})
        EXPECT_TRUE(is_refused(shell("pmsim test jump.json " + option + " ''"), {option, "empty"}));
}

TEST_F(TestCommand, WhatMustAlwaysOrNeverHoldFailsIfItWasNeverJudged) {
    for (const std::string kind : {"always", "never"}) {
        write("jump.json", R"({"usercmds": [], "expect": [{")" + kind + R"(": "z > 1000"}]})");
        EXPECT_THAT(out("pmsim test jump.json", 1), HasSubstr("z > 1000, but the run has no frames"));
    }
    write("jump.json", jump_with(R"("expect": [{"never": "x / (y - y) > 5"}, "x / (y - y) > 5"])"));
    EXPECT_THAT(out("pmsim test jump.json", 1), AllOf(HasSubstr("no value in any frame"), HasSubstr("found no value")));
    write("jump.json", jump_with(R"("expect": [{"never": "time - first(time, x > 1) > 9"}])"));
    EXPECT_THAT(out("pmsim test jump.json"), StartsWith("ok"));
}

TEST_F(TestCommand, AnEventThatOnlyAnEarlierRowHadIsPointedOut) {
    write("jump.json", jump_with(R"("expect": ["not jump", "not fall_damage"])"));
    for (const std::string command : {"test jump.json", "run jump.json --check"}) {
        const Outcome outcome = shell("pmsim " + command);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("jump.json: 'not jump' looks for jump only in the last row"),
                                       Not(HasSubstr("fall_damage"))));
    }
}

TEST_F(TestCommand, ACapThatCutAnUntilShortIsPointedOut) {
    const std::string start =
        R"({"player": {"origin": [0, 0, 0]}, "expect": ["z > -99"], "usercmds": [{"frames": 9, "until": )";
    write("short.json", start + R"("z < -99"}]})");
    write("never.json", start + R"("x > 1"}]})");
    for (const std::string command : {"pmsim test ", "pmsim run --check "}) {
        EXPECT_THAT(shell(command + "short.json").err, HasSubstr("short.json: usercmds.0: its until meets its cap"));
        EXPECT_EQ(shell(command + "never.json").err, "");
    }
}

TEST_F(TestCommand, ANumberMeansWhatTheTracePrints) {
    write("jump.json", jump_with(R"("expect": [{"never": "z == 41.237812"}])"));
    EXPECT_THAT(out("pmsim test jump.json", 1), HasSubstr("found 41.237812 at frame 2"));
    write("jump.json",
          jump_with(
              R"json("expect": [{"value": "first(z, jump)", "near": 38.67453}, {"value": "yaw", "near": 360}])json"));
    EXPECT_THAT(out("pmsim test jump.json"), StartsWith("ok"));
}

TEST_F(TestCommand, AFolderGivesItsLinksAndScriptsAndItsOrphansFail) {
    ASSERT_EQ(shell("mkdir s other && ln -s ../other s/linked && ln -s .. s/linked/loop && mv jump.json .jump").status,
              0);
    const std::string script = "version 1\nframes\n----------|f-----|------|0.01|-|-|5\n";
    write("other/a.json", passing);
    write("s/stored.hltas", script);
    write("s/played.hltas", script);
    write("s/played.json", R"({"hltas": "played.hltas", "player": {"origin": [0, 0, 99]}})");
    write("s/unused.hltas", script);
    write("s/old.json", passing);
    ASSERT_EQ(shell("pmsim test --update s/stored.hltas s/played.json s/old.json && mv s/old.json s/new.json").status,
              0);
    const std::string listing = R"(ok    s/linked/a.json
ok    s/new.json
FAIL  s/old.trace.csv
      no scenario or script has this stored trace; rename it with its scenario, or delete it
ok    s/played.json
ok    s/stored.hltas
4 passed, 1 failed
)";
    EXPECT_EQ(out("pmsim test s", 1), listing);
    EXPECT_THAT(out("sed -i 's/|5/|6/' s/stored.hltas; pmsim test s", 1), HasSubstr("FAIL  s/stored.hltas"));
    EXPECT_TRUE(is_refused(shell("ln -s gone s/new.trace.csv; pmsim test s/new.json"), {"new.trace.csv", "No such"}));
}

TEST_F(TestCommand, APathInBracketsIsNoList) {
    ASSERT_EQ(shell("mkdir '[x]' '[a,b]'").status, 0);
    write("[x]/a.json", passing);
    write("[a,b]/b.json", passing);
    EXPECT_EQ(out("pmsim test '[x]' '[a,b]'"), "ok    [x]/a.json\nok    [a,b]/b.json\n2 passed, 0 failed\n");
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

TEST_F(TestCommand, AnEngineThatShowsNoMotionOrStopsEarlyFailsTheTest) {
    const auto port = [&](const std::string& filter, const std::string& options, int status) {
        return out("pmsim test jump.json --exec " + shell_word("pmsim run {} " + filter) + options, status);
    };
    EXPECT_THAT(port("--columns frame,time", "", 1), HasSubstr("no motion"));
    EXPECT_THAT(port("--columns frame,health", "", 1), HasSubstr("no motion"));
    EXPECT_THAT(port("--columns frame,health", " --columns health", 0), StartsWith("ok"));
    EXPECT_THAT(port("--columns frame,time,x,z | sed 1s/x,z/pos_x,pos_z/", "", 1), HasSubstr("no motion"));
    EXPECT_THAT(port("--columns frame,x,z | sed 1s/z/pos_z/", "", 0), HasSubstr("(not compared: pos_z)"));
    EXPECT_THAT(port("| head -n 2", " --align time", 1), HasSubstr("at time 0.02, which the command's output lacks"));
}

TEST_F(TestCommand, ANameThatASecondShellWouldParseIsRefused) {
    write("a;touch made;.json", jump_with());
    for (const char* command :
         {"sh -c 'pmsim run {}'", R"(bash -c "pmsim run '{}'")", "sh -ec {}", "eval pmsim run {}",
          "sh -c 'pmsim run '{}", R"x(sh -c "pmsim run $(realpath {})")x", "echo cat {} | sh", "sh <<E\ncat {}\nE"}) {
        EXPECT_TRUE(is_refused(shell("pmsim test a*.json --exec " + shell_word(command)), {"parsed again"})) << command;
    }
    EXPECT_FALSE(std::filesystem::exists(path("made")));
    EXPECT_THAT(out(R"(pmsim test jump.json --exec "sh -c 'pmsim run {}'")"), StartsWith("ok"));
}

TEST_F(TestCommand, ExecPassesAnyPathAsOneArgument) {
    ASSERT_EQ(shell("rm jump.json").status, 0);
    const std::string name = "-a b'c\"d $(touch made) `touch made`;\\ {} *\n.json";
    write(name, jump_with());
    for (const char* command : {"pmsim run {}", "pmsim run '{}'", "pmsim run \"{}\"", "cat {} | pmsim run -",
                                R"x(pmsim run "$(realpath {})")x", R"x(pmsim run "$(realpath "$(realpath '{}')")")x",
                                "pmsim run \"`realpath {}`\"", R"(sh -c 'pmsim run "$1"' sh {})", "(pmsim run ./{})"}) {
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
print(*[suite.get(count) for count in ("tests", "failures", "errors", "time")], suite[0].get("time"))
for case in suite:
    print(ascii(case.get("name")), *[fault.tag for fault in case])
print(suite[0][0].text.count("expected"))
)");
    EXPECT_EQ(out("pmsim test . --junit report.xml >/dev/null 2>&1; python3 read.py"), R"(3 1 1 0 0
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
