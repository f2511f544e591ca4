#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/program.hpp"

namespace pmsim::test {
namespace {

Outcome check_against_schema(const std::string& files, const Scratch& scratch) {
    return run_shell("pmsim schema -o schema.json && " +
                         shell_word(source_path("tests/scenario/schema/validate.py").string()) + " schema.json " +
                         files,
                     scratch.folder());
}

TEST(Schema, AcceptsEveryScenarioInTheRepository) {
    const Scratch scratch;
    const std::string folders =
        shell_word(source_path("scenarios").string()) + " " + shell_word(source_path("tests/conformance").string());
    const Outcome outcome = check_against_schema(folders, scratch);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST(Schema, RejectsAMisspeltKeyHoweverDeep) {
    const Scratch scratch;
    scratch.write("bad/deep.json", R"({"usercmds": [{"repeat": 2, "usercmds": [{"frams": 1}]}]})");
    const Outcome outcome = check_against_schema("bad", scratch);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.out.find("frams"), std::string::npos) << outcome.out << outcome.err;
}

TEST(Schema, TellsAnEditorThatCommentsAreAllowed) {
    EXPECT_NE(run_pmsim({"schema"}).out.find(R"("allowComments": true)"), std::string::npos);
}

TEST(Schema, TheReferencePageIsWhatTheTablesGive) {
    EXPECT_TRUE(run_pmsim({"schema", "--markdown"}).out == contents_of(source_path("docs/reference.md")))
        << "run: tools/pmsim schema --markdown -o docs/reference.md";
}

TEST(Example, PrintsTheScenarioAsItIsInTheRepository) {
    EXPECT_EQ(run_pmsim({"example", "bunnyhop"}).out, contents_of(source_path("scenarios/bunnyhop.json")));
    EXPECT_TRUE(is_refused(run_pmsim({"example", "bunyhop"}), {"did you mean 'bunnyhop'?"}));
}

TEST(Example, EveryOneListedPlaysAwayFromTheRepository) {
    const Scratch scratch;
    const Outcome outcome = run_shell(R"(set -eo pipefail
        pmsim example | while read -r name _; do pmsim example "$name" > "$name.json"; done
        test -s jump.json && pmsim test .)",
                                      scratch.folder());
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace pmsim::test
