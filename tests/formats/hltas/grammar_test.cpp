#include <bit>
#include <cmath>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/text.hpp"
#include "input/playing.hpp"
#include "support/files.hpp"

namespace pmsim::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

template <class Line>
Line parsed_line(const std::string& text) {
    return std::get<Line>(parse_script("version 1\nframes\n" + text, "test.hltas").script.lines[0]);
}

std::string fault_of(const std::string& text) {
    return error_from([&] { parse_script(text, "test.hltas"); });
}

TEST(ScriptGrammar, ReadsEveryFieldOfABulk) {
    const auto bulk = parsed_line<Bulk>("  s54L2-D-C3-wextra|f-r-u-|-d--2-|.5e-2|+1 -2.\t0 5 0.1|-30|0|echo a|b");
    EXPECT_EQ(bulk.strafe, (Strafe{.type = Strafe::Type::max_accel_offset,
                                   .dir = Strafe::Dir::point,
                                   .point = {1, -2},
                                   .offset = {0, 5, 0.1F}}));
    EXPECT_EQ(bulk.actions[AutoAction::lgagst], (AutoUse{2, true}));
    EXPECT_EQ(bulk.actions[AutoAction::duck_before_collision], (AutoUse{3, true}));
    EXPECT_EQ(bulk.actions[AutoAction::duck_when_jump], AutoUse{});
    EXPECT_EQ(bulk.buttons, (Buttons{Button::forward, Button::moveright, Button::duck}));
    EXPECT_TRUE(bulk.up && bulk.attack2 && !bulk.down && !bulk.reload);
    EXPECT_EQ(bulk.frametime, 0.005);
    EXPECT_EQ(bulk.pitch, -30);
    EXPECT_EQ(bulk.frames, 1U);
    EXPECT_EQ(bulk.commands, "echo a|b");
}

TEST(ScriptGrammar, SkipsTextAfterASpecialLinesValue) {
    EXPECT_EQ(parsed_line<SeedLine>("seed 12 // why").seed, 12U);
    EXPECT_EQ(parsed_line<ViewRule>("target_yaw look_at entity 3 1 2"),
              (ViewRule{.kind = ViewRule::Kind::look_at, .entity = 3}));
    EXPECT_EQ(parsed_line<ChangeLine>("change target_yaw_offset to 1e-60 over 2 seconds"),
              (ChangeLine{ChangeLine::What::target_yaw_offset, 0, 2}));
}

TEST(ScriptGrammar, TheLastOfARepeatedPropertyWinsAndUnknownOnesAreSkipped) {
    const Script script = parse_script("version\t1\r\n\r\ndemo a\r\ncolour red\r\ndemo b c\r\nframes\r\n", "").script;
    EXPECT_EQ(script, (Script{{.demo = "b c"}}));
}

TEST(ScriptGrammar, NamesTheLineAndWhatWasExpected) {
    const std::vector<std::pair<std::string, std::string>> lines{
        {"s63-------|------|------|0.001|0|-|1", "a strafe type from 0 to 5"},
        {"s00-------|------|------|0.001|-5|-|1", "takes no yaw"},
        {"s06-------|------|------|0.001|0|-|1", "the frames for each side"},
        {"----J-----|------|------|0.001|-|-|1", "- or j in slot 5"},
        {"----------|l-----|------|0.001|-|-|1", "- or f among the six movement keys"},
        {"----------|------|------|0,001|-|-|1", "| and the yaw"},
        {"----------|------|------|nan|-|-|1", "a frame time"},
        {"----------|------|------|0.001|1e39|-|1", "fits a 32-bit float"},
        {"----------|------|------|0.001|-|-|01", "the end of the line"},
        {"----------|------|------|0.001|-|-|4294967296", "at most 4294967295"},
        {"buttons 0 1 2 8", "a digit from 0 to 7"},
        {"buttons 0 1 2 3 4", "the end of the line"},
        {"target_yaw from 1  to 2", "' to'"},
        {"Strafing yaw", "did you mean 'strafing'?"},
        {"seed -1", "a seed from 0"},
        {"// a\rb", "lone CR"},
    };
    for (const auto& [line, expected] : lines) {
        EXPECT_THAT(fault_of("version 1\nframes\n\n" + line),
                    AllOf(StartsWith("test.hltas: line 4: "), HasSubstr(expected)));
    }
    EXPECT_THAT(fault_of(""), HasSubstr("line 1: expected 'version 1'"));
    EXPECT_THAT(fault_of("version 2\nframes\n"), HasSubstr("too high"));
    EXPECT_THAT(fault_of("version 1\n// no\nframes\n"), HasSubstr("line 2: expected a property"));
    EXPECT_THAT(fault_of("version 1\nhlstrafe_version 0\nframes\n"), HasSubstr("line 2: expected a version"));
    EXPECT_THAT(fault_of("version 1\nframes"), HasSubstr("line 2: expected a line end"));
}

TEST(ScriptWriter, WritesTheStrictFormWithNoExponents) {
    const Script script =
        parse_script("version 1\nseed 1 -2\nframes\n\n// hop\ns03lj-----|------|------|1e-10|+90.|-|- \n", "").script;
    EXPECT_EQ(script_text(script),
              "version 1\nseed 1 -2\nframes\n// hop\ns03lj-----|------|------|0.0000000001|90|-|1\n");
}

template <class Value>
Value any() {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<Value>());
}

template <class Value = int>
Value below(int end) {
    return static_cast<Value>(*rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end)));
}

float any_number() {
    const auto number = std::bit_cast<float>(any<std::uint32_t>());
    return std::isfinite(number) && any<bool>() ? number : static_cast<float>(below(7200) - 3600) / 10;
}

std::uint32_t any_count() { return std::max(any<std::uint32_t>(), 1U); }

std::string any_text() {
    return "x" + *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a1 \t|;/\"-")));
}

template <class Value>
std::optional<Value> perhaps(Value value) {
    return any<bool>() ? std::optional(std::move(value)) : std::nullopt;
}

Strafe any_strafe() {
    using enum Strafe::Dir;
    Strafe strafe{below<Strafe::Type>(6)};
    strafe.dir = below<Strafe::Dir>(strafe.type == Strafe::Type::const_yaw_speed ? 3 : 8);
    if (strafe.dir == yaw || strafe.dir == line) strafe.yaw = any_number();
    if (strafe.dir == point) strafe.point = {any_number(), any_number()};
    if (strafe.dir >= left_right) strafe.frames_per_side = any_count();
    if (strafe.type == Strafe::Type::const_yaw_speed) strafe.yaw_speed = std::abs(any_number());
    if (strafe.type == Strafe::Type::max_accel_offset) strafe.offset = {any_number(), any_number(), any_number()};
    return strafe;
}

Bulk any_bulk() {
    Bulk bulk{perhaps(any_strafe()), {}, {}, any<bool>(), any<bool>(), any<bool>(), any<bool>(), any_number()};
    for (const AutoActionInfo& info : auto_action_table) {
        bulk.actions[info.action] =
            perhaps(AutoUse{perhaps(any_count()).value_or(0), !info.variant_name.empty() && any<bool>()});
    }
    if (!fault_in(bulk.actions).empty())
        bulk.actions[AutoAction::lgagst] = bulk.actions[AutoAction::jump] = std::nullopt;
    for (int button = 0; button < 8; ++button) bulk.buttons.set(static_cast<Button>(button), any<bool>());
    if (!bulk.strafe) bulk.yaw = perhaps(any_number());
    bulk.pitch = perhaps(any_number());
    bulk.frames = any_count();
    bulk.commands = perhaps(any_text()).value_or("");
    return bulk;
}

ViewRule any_view_rule() {
    const auto kind = below<ViewRule::Kind>(6);
    if (kind == ViewRule::Kind::range) return {kind, any_number(), any_number()};
    if (kind == ViewRule::Kind::look_at)
        return {.kind = kind,
                .point = {any_number(), any_number(), any_number()},
                .entity = perhaps(any_count()).value_or(0)};
    return {.kind = kind,
            .yaw = kind == ViewRule::Kind::yaw ? any_number() : 0,
            .tolerance = perhaps(any_number()).value_or(0)};
}

ScriptLine any_line() {
    const auto keys = [] { return below<StrafeKeys>(8); };
    switch (below(16)) {
        case 0: return CommentLine{any_text()};
        case 1: return ButtonsLine{perhaps(KeyChoice{keys(), keys(), keys(), keys()})};
        case 2: return LgagstMinSpeedLine{any_number()};
        case 3: return StrafingLine{any<bool>()};
        case 4: return any_view_rule();
        case 5: return ChangeLine{below<ChangeLine::What>(4), any_number(), any_number()};
        case 6: return OverrideLine{below<OverrideLine::What>(4), {any_number(), any_number()}};
        case 7: return SeedLine{any<std::uint32_t>()};
        case 8: return SaveLine{any_text()};
        case 9: return ResetLine{any<std::int64_t>()};
        default: return any_bulk();
    }
}

RC_GTEST_PROP(ScriptWriter, WritingAndParsingGivesTheSameScript, ()) {
    Script script{{perhaps(any_count()), perhaps(any_text()), perhaps(any_text()),
                   perhaps(std::pair{any<std::uint32_t>(), any<std::int64_t>()}), perhaps(any_text()),
                   perhaps(any_text())}};
    for (int count = below(8); count > 0; --count) {
        const ScriptLine line = any_line();
        script.lines.push_back(line);
        RC_ASSERT(script.lines[script.lines.size() - 1] == line);
    }
    const std::string text = script_text(script);
    RC_LOG() << text;
    RC_ASSERT(parse_script(text, "").script == script);
}

/// The rows of a folder's expected.tsv, without its header.
std::vector<std::vector<std::string>> expected_rows(const std::filesystem::path& folder) {
    const std::string table = contents_of(folder / "expected.tsv");
    std::vector<std::vector<std::string>> rows;
    for (const std::string_view line : split(trimmed(table), '\n')) {
        const std::vector<std::string_view> cells = split(line, '\t');
        rows.emplace_back(cells.begin(), cells.end());
    }
    rows.erase(rows.begin());
    return rows;
}

void expect_figure(const NamedCell& figure, const std::string& expected) {
    if (const auto* count = std::get_if<std::uint64_t>(&figure.value)) {
        EXPECT_EQ(std::to_string(*count), expected) << figure.name;
    } else if (const auto* seconds = std::get_if<double>(&figure.value)) {
        EXPECT_NEAR(*seconds, parse_number(expected).value_or(-1), 5.1e-7);
    } else {
        EXPECT_EQ(expected, "-") << figure.name;
    }
}

TEST(RealScripts, ValidOnesGiveTheirFiguresAndSurviveWriting) {
    const auto folder = external_path("hltas/valid");
    if (!folder) GTEST_SKIP() << "the external data has no hltas/valid";
    const auto rows = expected_rows(*folder);
    EXPECT_FALSE(rows.empty());
    for (const std::vector<std::string>& row : rows) {
        SCOPED_TRACE(row.front());
        const Script script = load_script(*folder / row.front())->script();
        const Record figures = script_figures(script);
        for (std::size_t i = 0; i < figures.size(); ++i) expect_figure(figures[i], row.at(i + 1));
        EXPECT_TRUE(parse_script(script_text(script), "").script == script);
    }
}

TEST(RealScripts, InvalidOnesAreRefusedAtTheirLine) {
    const auto folder = external_path("hltas/invalid");
    if (!folder) GTEST_SKIP() << "the external data has no hltas/invalid";
    const auto rows = expected_rows(*folder);
    EXPECT_FALSE(rows.empty());
    for (const std::vector<std::string>& row : rows) {
        EXPECT_THAT(error_from([&] { load_script(*folder / row.front()); }),
                    HasSubstr(row.front() + ": line " + row.at(1) + ": "));
    }
}

TEST(ScriptGrammar, SkipsTextAfterAPropertysNumbers) {
    const Script script = parse_script("version 1\nhlstrafe_version 5 // latest\nseed 1 2//why\nframes\n", "").script;
    EXPECT_EQ(script, (Script{{.hlstrafe_version = 5, .seeds = {{1, 2}}}}));
    EXPECT_THAT(fault_of("version 1\nhlstrafe_version 4.5\nframes\n"), HasSubstr("line 2: expected the end"));
}

TEST(ScriptGrammar, AcceptsWhatBunnymodRefusesAndNamesIt) {
    const std::string bulk = "----------|f-----|------|0.01|0|0|5";
    const std::string space = "Bunnymod XT refuses a space at the end of a line";
    const std::vector<std::pair<std::string, std::string>> texts{
        {"version 1 \nframes\n", "line 1: " + space},
        {"version 1\nframes\t\r\n", "line 2: " + space},
        {"version 1\nframes\n" + bulk + " \n" + bulk + " \n" + bulk, "line 3: " + space},
        {"version 1\nframes\nbuttons \n" + bulk, "line 3: " + space},
        {"version 1\nframes\ntarget_yaw velocity \n" + bulk, "line 3: " + space},
        {"version 1\n \nframes\n", "line 2: Bunnymod XT refuses a line of spaces in the header"},
        {"\xEF\xBB\xBFversion 1\nframes\n", "line 1: Bunnymod XT refuses a byte-order mark"},
        {"version 1\nframes\n// h\xF6rnet\n", "line 3: Bunnymod XT refuses text that is not UTF-8"},
        {"version 1\nframes\n// \xC0\x80\n", "line 3: Bunnymod XT refuses text that is not UTF-8"},
        {"version 1\nframes\n// \xED\xA0\x80\n", "line 3: Bunnymod XT refuses text that is not UTF-8"},
    };
    for (const auto& [text, objection] : texts) {
        const ParsedScript parsed = parse_script(text, "a.hltas");
        EXPECT_EQ(parsed.objections, std::vector{"a.hltas: " + objection});
        EXPECT_THAT(parse_script(script_text(parsed.script), "").objections, testing::IsEmpty());
    }
    const std::string sound =
        "version 1\r\n\r\ndemo a \nframes\n \n// hörnet € 😀 \nseed 1 \n" + bulk + "|echo \n" + bulk + " \n\n";
    EXPECT_THAT(parse_script(sound, "").objections, testing::IsEmpty());
}

}  // namespace
}  // namespace pmsim::test
