// Profiles, through the real program.
#include "input/keys/fixtures.hpp"
#include "support/program.hpp"

namespace pmsim::test {
namespace {

const std::string bindings_header = "map,action,device,key,flags,declared\n";

Outcome list_profile(const std::string& xml, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"actionmap", "-"});
    return run_pmsim(options, xml);
}

std::string one_map(const std::string& actions) {
    return "<profile>\n<actionmap name=\"m\">\n" + actions + "\n</actionmap>\n</profile>\n";
}

TEST(Actionmap, ReadsTheFourFormsMixed) {
    const Outcome outcome = list_profile(one_map(R"(
        <action name="jump" onPress="1" keyboard="space" ps4pad="pad_cross" wiipad="">
          <key name="F12"/><key name=""/>
          <xboxpad input="xi_a" onPress="0" onHold="1" holdRepeatDelay="-1"><inputdata input="unread"/></xboxpad>
          <ps3pad onRelease="1"><inputdata input="pad_x"/><inputdata input="pad_y" onRelease="true"/></ps3pad>
        </action>)"));
    EXPECT_EQ(outcome.out, bindings_header +
                               "m,jump,keyboard,space,onPress,1\n"
                               "m,jump,ps4pad,pad_cross,onPress,1\n"
                               "m,jump,,F12,onPress,1\n"
                               "m,jump,xboxpad,xi_a,onHold|holdRepeatDelay=-1,1\n"
                               "m,jump,ps3pad,pad_x,onPress|onRelease,1\n"
                               "m,jump,ps3pad,pad_y,onPress,1\n");
    EXPECT_EQ(outcome.err, "");
}

TEST(Actionmap, PutsUpWithWhatRealFilesHold) {
    const std::string xml =
        "\xEF\xBB\xBF<?xml version=\"1.0\"?>\r\n<Profile><platforms><PC keyboard=\"0\"/></platforms><!---->\r\n"
        R"(<actionmap name="empty"/><ActionMap NAME="m"><!-- <action name="flymode" keyboard="f3"/> -->
           <Action Name="Use" onpress="1" KEYBOARD="f" notFilterable="1"/>--
           <action name="idle" keyboardname="i"><note/></action></ActionMap>
           <actionmap name="M"><action name="=a,b" keyboard="k"/></actionmap></Profile>)";
    EXPECT_EQ(list_profile(xml).out, bindings_header + "m,Use,keyboard,f,onPress,1\nm,\"'=a,b\",keyboard,k,,0\n");
    EXPECT_EQ(list_profile(xml, {"--summary"}).out, R"({"maps": 2, "actions": 3, "bindings": 2, "unbound": 1})"
                                                    "\n");
    EXPECT_THAT(list_profile(xml, {"--format", "jsonl"}).out, HasSubstr(R"("=a,b")"));
}

TEST(Actionmap, SkipsNamelessAndRepeatedActionsWithAWarning) {
    const Outcome outcome = list_profile(
        one_map("<action keyboard=\"x\"/>\n<action name=\"a\" keyboard=\"y\"/>\n<action name=\"A\" keyboard=\"z\"/>"));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, bindings_header + "m,a,keyboard,y,,0\n");
    EXPECT_THAT(outcome.err, HasSubstr("line 3: skipped an action with no name"));
    EXPECT_THAT(outcome.err, HasSubstr("line 5: skipped a second action 'A' in 'm'"));
}

TEST(Actionmap, BrokenXmlIsRefusedWithItsLine) {
    EXPECT_TRUE(is_refused(list_profile(one_map("<action name=\"a\">")), {"line 4", "not well-formed"}));
    EXPECT_TRUE(is_refused(list_profile(one_map("\r\n<action name=a/>")), {"line 4", "not well-formed"}));
    EXPECT_TRUE(is_refused(list_profile(one_map(R"(<action name="a" name="b"/>)")), {"line 3", "given twice"}));
    EXPECT_TRUE(is_refused(list_profile(one_map("") + "<profile/>"), {"line 6", "second root"}));
    EXPECT_TRUE(is_refused(list_profile(""), {"line 1", "not well-formed"}));
    EXPECT_TRUE(is_refused(list_profile("\n<html/>"), {"line 2", "'profile'"}));
    EXPECT_TRUE(is_refused(list_profile(std::string("\xFF\xFE<\0", 4)), {"UTF-16"}));
    EXPECT_TRUE(
        is_refused(list_profile(one_map(R"(<action name="a" holdTriggerDelay="0,3"/>)")), {"line 3", "a number"}));
    EXPECT_TRUE(
        is_refused(list_profile(one_map(R"(<action name="a" analogCompareOp="MORE"/>)")), {"line 3", "GREATERTHAN"}));

    const Scratch scratch;
    scratch.write("keys.xml", one_map("<action"));
    const std::string scenario = scratch.write("run.json", R"({"actionmap": "keys.xml", "inputs": []})");
    EXPECT_TRUE(is_refused(run_pmsim({"run", scenario}), {"keys.xml: line 4"}));
}

TEST(Actionmap, NestingHasALimit) {
    const auto nested = [](std::size_t depth) {
        std::string opening = "<profile>";
        std::string closing;
        for (std::size_t level = 1; level < depth; ++level) {
            opening += "<a>";
            closing += "</a>";
        }
        return list_profile(opening + closing + "</profile>");
    };
    EXPECT_EQ(nested(64).status, 0);
    EXPECT_TRUE(is_refused(nested(65), {"limit of 64"}));
    EXPECT_TRUE(is_refused(nested(200'000), {"limit of 64"}));
}

TEST(Actionmap, AGamesListDecidesWhatIsDeclared) {
    const Scratch scratch;
    const std::string xml = one_map(R"(<action name="jump" keyboard="a"/><action name="zoom" keyboard="b"/>
                                       <action name="use" keyboard="c"/><action name="drop" keyboard="d"/>)");
    const std::string list = scratch.write("GameActions.actions",
                                           "// DECL_ACTION(jump)\r\n#pragma once\r\nDECL_ACTION( Zoom ) // a /* b\r\n"
                                           "/* DECL_ACTION(use)\r\n// */ DECL_ACTION (drop);");
    EXPECT_EQ(
        list_profile(xml, {"--actions", list}).out,
        bindings_header + "m,jump,keyboard,a,,0\nm,zoom,keyboard,b,,1\nm,use,keyboard,c,,0\nm,drop,keyboard,d,,1\n");
    EXPECT_TRUE(is_refused(list_profile(xml, {"--actions", list, "-o", list}), {"GameActions.actions"}));
    EXPECT_TRUE(is_refused(list_profile(xml, {"--actions", scratch.write("bad", "/*\n*/\nDECL_ACTION(jump")}),
                           {"line 3", "DECL_ACTION(name)"}));
}

TEST(Actionmap, CountsRealProfiles) {
    for (const auto& [name, counts] : {
             std::pair{"crymonofps", R"({"maps": 2, "actions": 12, "bindings": 26, "unbound": 0})"},
             {"netwars", R"({"maps": 9, "actions": 96, "bindings": 274, "unbound": 0})"},
             {"heartsofoak", R"({"maps": 13, "actions": 229, "bindings": 656, "unbound": 6})"},
             {"wars", R"({"maps": 11, "actions": 174, "bindings": 205, "unbound": 1})"},
         }) {
        const auto path = external_path("actionmaps/" + std::string(name) + ".xml");
        if (!path) GTEST_SKIP() << "the external data has no actionmaps/" << name << ".xml";
        const Outcome outcome = run_pmsim({"actionmap", path->string(), "--summary"});
        EXPECT_EQ(outcome.out, std::string(counts) + "\n");
        EXPECT_EQ(outcome.err, "");
        EXPECT_EQ(
            spans_of(press(R"({"time": 0, "key": "w", "for": 1})", {{"actionmap", path->string()}}), Button::forward),
            "1-100");
    }
}

}  // namespace
}  // namespace pmsim::test
