// Except on a `buttons` line, text after a complete value is skipped.
#include <algorithm>

#include "core/text.hpp"
#include "formats/hltas/line_parsers.hpp"
#include "formats/hltas/words.hpp"

namespace pmsim::hltas {
namespace {

ScriptLine parse_buttons(Scanner& line) {
    if (line.is_blank()) return ButtonsLine{};
    KeyChoice choice{};
    for (StrafeKeys& keys : choice) {
        line.expect_gap("four digits in all");
        keys = static_cast<StrafeKeys>(line.digit(7, "a digit"));
    }
    line.expect_end();
    return ButtonsLine{choice};
}

ScriptLine parse_lgagst_min_speed(Scanner& line) { return LgagstMinSpeedLine{line.gap_and_number("a speed")}; }

ScriptLine parse_strafing(Scanner& line) {
    line.expect_gap("yaw or vectorial");
    if (line.take("vectorial")) return StrafingLine{true};
    line.expect("yaw", "yaw or vectorial");
    return StrafingLine{false};
}

float space_and_number(Scanner& line, std::string_view what) {
    line.expect(" ", "one space and " + std::string(what));
    return line.number(what);
}

Vec3 parse_point(Scanner& line) {
    return {space_and_number(line, "the point's x"), space_and_number(line, "the point's y"),
            space_and_number(line, "the point's z")};
}

bool is_at_point(Scanner line) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!line.take(' ') || !line.is_at_number()) return false;
        line.number("a coordinate");
    }
    return true;
}

ViewRule parse_look_at(Scanner& line) {
    ViewRule rule{.kind = ViewRule::Kind::look_at};
    if (line.take(" entity ")) rule.entity = line.count("the entity's number");
    if (rule.entity == 0 || is_at_point(line)) rule.point = parse_point(line);
    return rule;
}

ScriptLine parse_target_yaw(Scanner& line) {
    constexpr std::string_view forms = "velocity, velocity_avg, velocity_lock, a yaw, from or look_at";
    line.expect_gap(forms);
    if (line.take("look_at")) return parse_look_at(line);
    ViewRule rule;
    if (line.take("from")) {
        rule = {ViewRule::Kind::range, space_and_number(line, "a yaw")};
        line.expect(" to", "' to' and a yaw");
        rule.end_yaw = space_and_number(line, "a yaw");
        return rule;
    }
    // From the last, because the first name is the start of the others.
    const auto named =
        std::find_if(view_rule_names.rbegin(), view_rule_names.rend(), [&](auto name) { return line.take(name); });
    if (named != view_rule_names.rend()) {
        rule.kind = static_cast<ViewRule::Kind>(view_rule_names.rend() - named - 1);
    } else {
        rule.yaw = line.number(forms);
    }
    if (!line.is_blank() && line.take(' ')) {
        line.expect("+-", "+- and a tolerance");
        rule.tolerance = line.number("a tolerance");
    }
    return rule;
}

ScriptLine parse_change(Scanner& line) {
    const std::string names = alternatives(change_names);
    line.expect_gap(names);
    const Scanner start = line;
    const auto* what = std::ranges::find(change_names, line.take_name());
    if (what == change_names.end()) start.fail(names);
    ChangeLine change{static_cast<ChangeLine::What>(what - change_names.begin())};
    line.expect(" to", "' to' and an angle");
    change.goal = space_and_number(line, "an angle");
    line.expect(" over", "' over' and a time");
    change.seconds = space_and_number(line, "a time");
    line.expect(" s", "' s' after the time");
    return change;
}

template <OverrideLine::What What>
ScriptLine parse_override(Scanner& line) {
    OverrideLine list{What, {line.gap_and_number("an angle")}};
    // Growing by doubling would need three times the room of a very long list.
    list.angles.reserve(1 + line.rest().size() / 2);
    while (line.take_gap() && line.is_at_number()) list.angles.push_back(line.number("an angle"));
    return list;
}

ScriptLine parse_seed(Scanner& line) {
    line.expect_gap("a seed");
    return SeedLine{line.integer<std::uint32_t>("a seed from 0 to 4294967295")};
}

ScriptLine parse_reset(Scanner& line) {
    line.expect_gap("a seed");
    return ResetLine{line.integer<std::int64_t>("a seed that fits 64 bits")};
}

ScriptLine parse_save(Scanner& line) {
    line.expect_gap("the name to save under");
    if (line.is_blank()) line.fail("the name to save under");
    return SaveLine{std::string(line.rest())};
}

struct SpecialLine {
    std::string_view name;
    ScriptLine (*parse)(Scanner&);
};

constexpr auto special_lines = std::to_array<SpecialLine>({
    {"buttons", parse_buttons},
    {"lgagstminspeed", parse_lgagst_min_speed},
    {"strafing", parse_strafing},
    {"target_yaw", parse_target_yaw},
    {"change", parse_change},
    {override_names[0], parse_override<OverrideLine::What::target_yaw>},
    {override_names[1], parse_override<OverrideLine::What::pitch>},
    {override_names[2], parse_override<OverrideLine::What::render_yaw>},
    {override_names[3], parse_override<OverrideLine::What::render_pitch>},
    {"seed", parse_seed},
    {"reset", parse_reset},
    {"save", parse_save},
});

}  // namespace

std::optional<ScriptLine> parse_special_line(Scanner line) {
    const auto* special = std::ranges::find(special_lines, line.take_name(), &SpecialLine::name);
    if (special == special_lines.end()) return std::nullopt;
    return special->parse(line);
}

std::vector<std::string_view> special_line_names() { return names_of(special_lines); }

}  // namespace pmsim::hltas
