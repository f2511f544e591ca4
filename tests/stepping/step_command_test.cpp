#include "support/workspace.hpp"

namespace pmsim::test {
namespace {

using testing::HasSubstr;

class StepCommand : public Workspace {
protected:
    StepCommand() {
        write("floor.json", R"({"brushes": [{"mins": [-999, -999, -9], "maxs": [999, 999, 0]}],
                                "player": {"feet": [0, 0, 0]}})");
    }

    /// All but the first row.
    std::string answers(const std::string& requests, const std::string& columns = "frame") {
        write("requests", requests);
        const std::string all = out("pmsim step floor.json --columns " + columns + " < requests");
        return all.substr(all.find('\n') + 1);
    }
};

TEST_F(StepCommand, BeginsWithTheLastRowOfTheScenariosOwnInput) {
    const std::string scenario = R"(floor.json --set 'usercmds.0={"seconds": 0.2, "keys": ["forward"]}')";
    const std::string last = out("pmsim run " + scenario + " --format jsonl | tail -1");
    EXPECT_EQ(out("pmsim step " + scenario + " < /dev/null"), last);
    EXPECT_EQ(out(R"(printf '{}\n{"reset": true}\n' | pmsim step )" + scenario + " | tail -1"), last);
}

TEST_F(StepCommand, GoesOnFromAScriptAtItsFrameRate) {
    write("run.hltas",
          "version 1\nframes\n----------|------|------|0.004|-|-|2\n----------|------|------|1e-10|-|-|1\n");
    EXPECT_EQ(out("echo {} | pmsim step run.hltas --columns msec,line | tail -1"), "{\"msec\": 4, \"line\": 5}\n");
}

TEST_F(StepCommand, AnswersEachLineBeforeTheNextArrives) {
    EXPECT_EQ(out(R"(coproc pmsim step floor.json --columns frame
        read -r row <&"${COPROC[0]}"
        for frames in 2 3; do echo "{\"frames\": $frames}" >&"${COPROC[1]}"; read -r row <&"${COPROC[0]}"; done
        echo "$row")"),
              "{\"frame\": 5}\n");
}

TEST_F(StepCommand, SavesAndRestoresByName) {
    EXPECT_EQ(answers(R"({"keys": ["jump"], "frames": 2}
{"save": "a"}
{"reset": true}
{"RESTORE": "a"}
{"restore": "b"})",
                      "frame,events"),
              R"({"frame": 2, "events": ["jump"]}
{"frame": 2, "events": ["jump"]}
{"frame": 0, "events": []}
{"frame": 2, "events": ["jump"]}
{"error": "restore: expected a name that was saved, found 'b'"}
)");
}

TEST_F(StepCommand, NamesWhatIsWrongAndGoesOn) {
    const std::string deep = std::string(100, '[');
    const std::string long_line(std::size_t{17} << 20, ' ');
    for (const auto& [request, words] : std::vector<std::pair<std::string, std::string>>{
             {"", "request: "},
             {"forward", "request: "},
             {"[{}]", "expected an object"},
             {"{} {}", "request: "},
             {std::string("{}\0{}", 5), "request: "},
             {deep, "64"},
             {long_line, "16 MiB"},
             {R"({"yaw": 1, "yaw": 2})", "twice"},
             {R"({"yaw": NaN})", "yaw"},
             {R"({"yaw": 90, "frames": -1})", "frames: expected a whole number"},
             {R"({"seconds": 1e9})", "limit"},
             {R"({"key": ["jump"]})", "did you mean 'keys'"},
             {R"({"frames": 2, "until": "speeed > 1"})", "'speed'"},
             {R"({"save": 1})", "a name in quotes"},
             {R"({"save": "a", "yaw": 1})", "no other key"},
             {R"({"reset": false})", "expected true"},
             {"{\"keys\": [\"\xff\"]}", "request: "}}) {
        const std::string answered = answers("{}\n" + request + "\n{}\n", "frame,yaw");
        EXPECT_THAT(answered, testing::MatchesRegex("[^\n]*\n.\"error\": [^\n]*\n.\"frame\": 2, \"yaw\": 0.\n"));
        EXPECT_THAT(answered, HasSubstr(words));
    }
}

TEST_F(StepCommand, TakesLinesAsWindowsWritesThem) {
    EXPECT_EQ(answers("\xEF\xBB\xBF{}\r\n{\"Frames\": 2} // two\r\n"), "{\"frame\": 1}\n{\"frame\": 3}\n");
}

TEST_F(StepCommand, WarnsOnStandardError) {
    const Outcome outcome = shell(R"(echo '{"keys": ["sprint"]}' | pmsim step floor.json --columns frame)");
    EXPECT_EQ(outcome.out, "{\"frame\": 0}\n{\"frame\": 1}\n");
    EXPECT_EQ(outcome.err, "pmsim: warning: request: the button sprint has no effect in goldsrc\n");
}

TEST_F(StepCommand, RefusesBadArgumentsBeforeAnyRow) {
    EXPECT_TRUE(is_refused(shell("pmsim step - < floor.json"), {"standard input"}));
    EXPECT_TRUE(is_refused(shell("pmsim step floor.json --columns speeed"), {"--columns", "'speed'"}));
}

}  // namespace
}  // namespace pmsim::test
