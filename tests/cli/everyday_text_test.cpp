#include "support/jump_workspace.hpp"

namespace pmsim::test {
namespace {

/// One file of each kind of text, with a fraction in it, and a command whose output depends on all of it.
struct TextKind {
    std::string extension;
    std::string sample;
    std::string command;
};

const std::vector<TextKind> text_kinds{
    {"json", "scenarios/jump.json", R"(pmsim run "$f" --set player.yaw=0.5)"},
    {"hltas", "tests/conformance/hltas/buttons_line.hltas", R"(pmsim run "$f" --summary)"},
    {"map", "scenarios/maps/course.map", R"(pmsim run jump.json --set "map=$f" --set map_scale=0.5 --summary)"},
    {"xml", "scenarios/profile/defaultProfile.xml", R"(pmsim actionmap "$f")"},
    {"lst", "tests/fuzz/cases/delta/player.lst",
     R"(pmsim observe jump.json --set network.quantisation=delta --set "network.delta_file=$f" --summary)"},
    {"jsonl", "tests/fuzz/cases/trace/lines.jsonl", R"(pmsim diff "$f" clean.jsonl)"},
};

class EverydayText : public JumpWorkspace {
protected:
    /// The output must be that of the clean file, once `prepare` has set `$f` to a changed copy of it.
    void expect_no_change(const std::string& prepare) {
        for (const auto& [extension, sample, command] : text_kinds) {
            const std::string clean = "e=" + extension + "; f=clean.$e; ";
            write("clean." + extension, contents_of(source_path(sample)));
            EXPECT_EQ(out(clean + prepare + "; " + command), out(clean + command)) << sample;
        }
    }
};

TEST_F(EverydayText, MayBeSavedAsOnWindows) {
    expect_no_change(R"sh(f="mon été 1.${e^^}"; printf '\xEF\xBB\xBF%s' "$(sed '$!s/$/\r/' clean.$e)" >"$f")sh");
}

TEST_F(EverydayText, IsTheSameInALocaleWithDecimalCommasAndADotlessI) {
    if (shell("localedef -i tr_TR -f ISO-8859-9 ./tr_TR").status != 0) GTEST_SKIP() << "localedef cannot make tr_TR";
    const std::string turkish = "export LOCPATH=$PWD LC_ALL=tr_TR";
    ASSERT_EQ(out(turkish + "; env printf %.1f 1"), "1,0");
    expect_no_change(turkish);
    EXPECT_EQ(out(turkish + "; pmsim run jump.json --set ENGINE=IDTECH4 --columns TIME"),
              out("pmsim run jump.json --set engine=idtech4 --columns time"));
}

TEST_F(EverydayText, InUtf16IsRefusedByName) {
    write("clean.jsonl", "{\"frame\": 0, \"yaw\": 0}\n");
    for (const auto& [extension, sample, command] : text_kinds) {
        const std::string convert = "iconv -f UTF-8 -t UTF-16 " + shell_word(source_path(sample).string()) + " >$f; ";
        EXPECT_TRUE(is_refused(shell("f=wide." + extension + "; " + convert + command), {"line 1", "UTF-16"}))
            << sample;
    }
}

}  // namespace
}  // namespace pmsim::test
