#include <algorithm>

#include "support/jump_workspace.hpp"

namespace pmsim::test {
namespace {

using Messages = JumpWorkspace;

TEST_F(Messages, StayOnOneLineWhateverTheUsersText) {
    write("a\nb.json", R"({"brushes": [{"mins": [0, 0, 0], "maxs": [9, 9, 9]}], "usercmds": []})");
    write("param.json", jump_with(R"("params": {"a\nb": true})"));
    write("map.json", jump_with(R"("map": "a\nb.map")"));
    write("expect.json", jump_with(R"("expect": ["x\n> 1000"])"));
    for (const std::string arguments :
         {R"(run $'a\nb.json')", "run param.json", "run map.json", "run expect.json --check",
          R"(run jump.json -o $'a\nb/t.csv')", R"(run jump.json $'a\nb')", R"(sweep jump.json --vary $'a\nb=1:0:0')"}) {
        const std::string message = shell("pmsim " + arguments).err;
        EXPECT_EQ(std::ranges::count(message, '\n'), 1) << message;
    }
}

TEST_F(Messages, AFaultInAnExpressionAddsItsTextAndACaret) {
    EXPECT_THAT(shell(R"(pmsim run jump.json --measure $'a\nb=x\n+ *')").err,
                AllOf(StartsWith("pmsim: jump.json: measure.a b: "), EndsWith("\n  x + *\n      ^\n")));
}

TEST_F(Messages, AFloodOfWarningsIsCutShort) {
    std::string events = R"({"time": 0, "key": "w", "for": 0})";
    for (int i = 0; i < 150; ++i) events += R"(, {"time": 0, "for": 0, "key": "k)" + std::to_string(i) + "\"}";
    write("keys.json", R"({"duration": 0.1, "inputs": [)" + events + "]}");
    const std::string warnings = shell("pmsim run keys.json --summary").err;
    EXPECT_EQ(std::ranges::count(warnings, '\n'), 101);
    EXPECT_THAT(warnings, EndsWith("there are more warnings, which are not shown\n"));
}

}  // namespace
}  // namespace pmsim::test
