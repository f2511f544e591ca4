#include "scenario/writers/plan_writer.hpp"

#include <span>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "formats/text/json.hpp"
#include "scenario/writers/segment_text.hpp"
#include "scenario/writers/surroundings.hpp"
#include "scenario/writers/tactics_text.hpp"

namespace pmsim::usercmds {
namespace {

std::string length_members(const Segment& segment) {
    std::string text = segment.until ? member("until", json_string(segment.until->text())) : "";
    text +=
        segment.seconds ? member("seconds", exact(*segment.seconds)) : member("frames", std::to_string(segment.frames));
    if (segment.msec) text += member("msec", std::to_string(*segment.msec));
    return segment.length_ms ? text + member("length_ms", to_text(*segment.length_ms)) : text;
}

/// As `keys` where that says the same.
std::string move_members(const Segment& segment, const EngineInfo& engine) {
    const auto move = [&](Button key) { return segment.buttons.has(key) ? engine.full_move : 0; };
    const auto moves = [](float forward, float side) {
        return nonzero_member("forwardmove", forward) + nonzero_member("sidemove", side);
    };
    const std::string held = moves(segment.forwardmove, segment.sidemove);
    const bool is_keyed =
        held == moves(move(Button::forward) - move(Button::back), move(Button::moveright) - move(Button::moveleft));
    return (is_keyed ? "" : held) + nonzero_member("upmove", segment.upmove) +
           buttons_member(is_keyed ? "keys" : "buttons", segment.buttons);
}

std::string segment_object(const Segment& segment, const EngineInfo& engine) {
    std::string text = length_members(segment) + move_members(segment, engine);
    for (const auto& [key, angle] : {std::pair{"pitch", segment.pitch}, {"yaw", segment.yaw}, {"roll", segment.roll}}) {
        if (angle) text += member(key, exact(*angle));
    }
    text += nonzero_member("yaw_step", segment.yaw_step);
    if (segment.tactics) text += tactics_members(*segment.tactics);
    if (segment.first_effects) text += effect_members(*segment.first_effects, engine);
    return "{" + text.substr(2) + "}";
}

constexpr std::string_view item_start = "\n    ";

void add_steps(std::span<const SegmentStep> steps, const EngineInfo& engine, std::string& text) {
    std::string line_start(item_start);
    for (const SegmentStep& step : steps) {
        if (std::holds_alternative<RepeatEnd>(step)) {
            line_start.resize(line_start.size() - 2);
            text += line_start + "]}";
            continue;
        }
        text += (text.back() == '[' ? "" : ",") + line_start;
        if (const auto* repeat = std::get_if<RepeatStart>(&step)) {
            text += fmt::format(R"({{"repeat": {}, "usercmds": [)", repeat->times);
            line_start += "  ";
        } else {
            text += segment_object(std::get<Segment>(step), engine);
        }
    }
}

std::string segment_list(const ScenarioSource& source, const SegmentPlan& plan, const EngineInfo& engine,
                         const EditedPart& edited) {
    Json given = Json::array();
    if (edited.first_line > 1 || edited.last_line < UINT64_MAX) {
        Json document = parse_json(source.text(), "the scenario");
        for (const auto& member : document.items()) {
            if (equal_ignoring_case(member.key(), "usercmds")) given = std::move(member.value());
        }
    }
    std::string text = "[";
    const auto copy = [&](std::uint64_t from, std::uint64_t to) {
        for (std::uint64_t i = from; i < std::min<std::uint64_t>(to, given.size()); ++i)
            text.append(text.back() == '[' ? "" : ",").append(item_start).append(spaced_out(given[i]));
    };
    const std::span steps(plan.steps());
    copy(0, edited.first_line - 1);
    add_steps(steps.first(steps.size() - edited.steps_after).subspan(edited.steps_before), engine, text);
    copy(edited.last_line, UINT64_MAX);
    return text + "\n  ]";
}

std::string scenario_with(const ScenarioSource& source, const Scenario& scenario, const std::filesystem::path& file,
                          std::string_view key, const std::string& input, std::span<const Override> changes) {
    return fmt::format("{{\n{}  \"{}\": {}\n}}\n", surrounding_members(source, scenario, file, Copy::as_given, changes),
                       key, input);
}

}  // namespace
}  // namespace pmsim::usercmds

namespace pmsim {

std::string scenario_with_segments(const ScenarioSource& source, const Scenario& scenario, const SegmentPlan& plan,
                                   const std::filesystem::path& file, const EditedPart& edited,
                                   std::span<const Override> changes) {
    return usercmds::scenario_with(source, scenario, file, "usercmds",
                                   usercmds::segment_list(source, plan, *scenario.engine, edited), changes);
}

std::string scenario_with_script(const ScenarioSource& source, const Scenario& scenario,
                                 const std::filesystem::path& script, const std::filesystem::path& file,
                                 std::span<const Override> changes) {
    return usercmds::scenario_with(source, scenario, file, "hltas", json_string(script.filename().string()), changes);
}

}  // namespace pmsim
