#include "scenario/writers/recorded_scenario.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/names.hpp"
#include "core/text.hpp"
#include "formats/text/json.hpp"
#include "math/arithmetic.hpp"
#include "scenario/writers/segment_text.hpp"

namespace pmsim {
namespace recordings {
namespace {

/// The members of a JSON object, with 32-bit numbers as short as they can be.
class Members {
public:
    void raw(std::string_view key, std::string_view json) { list_.push_back(fmt::format("\"{}\": {}", key, json)); }
    void number(std::string_view key, float value) { raw(key, value == 0 ? "0" : usercmds::exact(value)); }
    void vector(std::string_view key, const Vec3& value) { raw(key, json_vector(value)); }

    void setting(const Setting& key, const Vec3d& value) {
        if (key.kind == Setting::Kind::vector) return vector(key.name, narrow(value));
        if (key.kind == Setting::Kind::flag) return raw(key.name, value.x != 0 ? "true" : "false");
        number(key.name, narrow(value.x));
    }

    [[nodiscard]] std::string on_a_line() const { return fmt::format("{{{}}}", fmt::join(list_, ", ")); }
    [[nodiscard]] std::string as_document() const { return fmt::format("{{\n  {}\n}}\n", fmt::join(list_, ",\n  ")); }

private:
    std::vector<std::string> list_;
};

std::string cvars_text(const Values& cvars) {
    Members members;
    for (const auto& [name, value] : cvars.entries()) members.number(name, narrow(value.x));
    return members.on_a_line();
}

std::string player_text(const Recording& recording) {
    const RecordedState& start = recording.states.front();
    Members members;
    members.vector("origin", start.origin);
    if (!is_zero(start.velocity)) members.vector("velocity", start.velocity);
    if (start.duck_state == DuckState::ducked) members.raw("ducked", "true");
    if (start.health != 100) members.number("health", start.health);
    for (const Setting& key : recording.engine->player_keys) {
        const std::optional<Vec3d> value = recording.player.vector(key.name);
        if (!value || *value == Vec3d{key.initial.value_or(0)}) continue;
        members.setting(key, *value);
    }
    return members.on_a_line();
}

/// The commonest length of a command among those that an `fps_max` gives exactly.
int usual_msec(const std::vector<RecordedStep>& steps) {
    std::array<std::size_t, 256> counts{};
    for (const RecordedStep& step : steps) ++counts[step.command.msec];
    int usual = 10;
    for (int msec = 1; msec < 256; ++msec) {
        if (counts[msec] > counts[usual] && 1000 / (1000.0 / msec) == msec) usual = msec;
    }
    return usual;
}

std::string segment_text(const RecordedStep& step, std::size_t frames, int usual, const EngineInfo& engine) {
    const RecordedCommand& command = step.command;
    Members members;
    if (frames != 1) members.raw("frames", std::to_string(frames));
    const bool has_own_length = step.length_ms != command.msec;
    if (command.msec != usual || has_own_length) members.number("msec", command.msec);
    if (has_own_length) members.raw("length_ms", to_text(step.length_ms));
    members.number("pitch", command.view.pitch);
    members.number("yaw", command.view.yaw);
    if (command.moves.x != 0) members.number("forwardmove", command.moves.x);
    if (command.moves.y != 0) members.number("sidemove", command.moves.y);
    if (command.moves.z != 0) members.number("upmove", command.moves.z);
    if (command.buttons.any())
        members.raw("buttons", fmt::format(R"(["{}"])", fmt::join(held_names(command.buttons), R"(", ")")));
    const Effects& effects = step.effects;
    if (effects.origin) members.vector("origin", *effects.origin);
    if (effects.velocity) members.vector("velocity", *effects.velocity);
    for (const Setting& key : engine.segment_keys) {
        if (const std::optional<Vec3d> value = effects.keys.vector(key.name)) members.setting(key, *value);
    }
    if (!effects.cvars.entries().empty()) members.raw("cvars", cvars_text(effects.cvars));
    return members.on_a_line();
}

/// A teleport replaces the view that a segment holds, so the step after one must set it again. A demo shows the leap
/// in the teleport's own step, and a log in the next.
bool may_follow_teleport(const Recording& recording, std::size_t step) {
    const auto leaps = [&](std::size_t at) {
        const RecordedState& after = recording.states[at + 1];
        const float travel = length(after.velocity) * static_cast<float>(recording.steps[at].command.msec) / 1000;
        return length(after.origin - recording.states[at].origin) > travel + 1;
    };
    return leaps(step - 1) || leaps(step);
}

std::string segments_text(const Recording& recording, int usual) {
    const std::vector<RecordedStep>& steps = recording.steps;
    std::vector<std::string> segments;
    for (std::size_t first = 0, end = 1; first < steps.size(); first = end++) {
        while (end < steps.size() && steps[end].command == steps[first].command &&
               steps[end].length_ms == steps[first].length_ms && !changes_anything(steps[end].effects) &&
               !may_follow_teleport(recording, end))
            ++end;
        segments.push_back(segment_text(steps[first], end - first, usual, *recording.engine));
    }
    return fmt::format("[\n    {}\n  ]", fmt::join(segments, ",\n    "));
}

}  // namespace
}  // namespace recordings

std::string recorded_scenario(const Recording& recording, std::string_view map) {
    const int usual = recordings::usual_msec(recording.steps);
    recordings::Members members;
    members.number("version", format_version);
    members.raw("description", json_string(recording.description));
    members.raw("engine", json_string(recording.engine->name));
    members.raw("fps_max", to_text(1000.0 / usual));
    if (!recording.cvars.entries().empty()) members.raw("cvars", recordings::cvars_text(recording.cvars));
    if (!map.empty()) members.raw("map", json_string(map));
    members.raw("player", recordings::player_text(recording));
    members.raw("usercmds", recordings::segments_text(recording, usual));
    return members.as_document();
}

}  // namespace pmsim
