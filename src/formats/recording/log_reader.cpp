#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/recording/cut_log.hpp"
#include "formats/recording/readers.hpp"
#include "formats/text/json.hpp"
#include "formats/text/utf8.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::recordings {
namespace {

/// An object of a log. The writer leaves out a key that has its default; one with no default must be there.
class LogObject {
public:
    explicit LogObject(const Json& value) : value_(&value) {
        if (!value.is_object()) throw Error(fmt::format("expected an object, found {}", value.type_name()));
    }

    [[nodiscard]] bool has(const char* key) const { return value_->contains(key); }

    [[nodiscard]] LogObject object(const char* key) const {
        if (!at(key).is_object()) expected(key, "an object");
        return LogObject(at(key));
    }

    [[nodiscard]] const Json& list(const char* key) const {
        if (!at(key).is_array()) expected(key, "a list");
        return at(key);
    }

    [[nodiscard]] std::string text(const char* key) const {
        if (has(key) && !at(key).is_string()) expected(key, "a string");
        return value_->value(key, "");
    }

    [[nodiscard]] bool flag(const char* key) const {
        return has(key) && (at(key).is_boolean() ? at(key).get<bool>() : whole(key, 1) != 0);
    }

    [[nodiscard]] float number(const char* key, float otherwise) const { return narrow(wide_number(key, otherwise)); }

    [[nodiscard]] double wide_number(const char* key, double otherwise) const {
        if (!has(key)) return otherwise;
        if (!at(key).is_number()) expected(key, "a number");
        return within_limit(at(key).get<double>(), key);
    }

    [[nodiscard]] std::uint16_t whole(const char* key, std::uint16_t highest) const {
        const double value = at(key).is_number() ? at(key).get<double>() : -1;
        if (value < 0 || value > highest || value != std::floor(value))
            expected(key, fmt::format("a whole number from 0 to {}", highest));
        return static_cast<std::uint16_t>(value);
    }

    [[nodiscard]] Vec3 vector(const char* key) const {
        const Json& parts = at(key);
        if (!parts.is_array() || parts.size() != 3 || !std::ranges::all_of(parts, &Json::is_number))
            expected(key, "three numbers");
        return narrow(within_limit(Vec3d{parts[0].get<double>(), parts[1].get<double>(), parts[2].get<double>()}, key));
    }

    /// As pitch, yaw and roll. A log has the yaw first.
    [[nodiscard]] Vec3 angles(const char* key) const {
        const Vec3 logged = vector(key);
        return {logged.y, logged.x, logged.z};
    }

private:
    [[nodiscard]] const Json& at(const char* key) const {
        if (!has(key)) throw Error(fmt::format("expected the key '{}'", key));
        return value_->at(key);
    }

    [[noreturn]] static void expected(const char* key, std::string_view wanted) {
        throw Error(fmt::format("expected its {} to be {}", key, wanted));
    }

    const Json* value_;
};

struct LoggedCommand {
    LogObject keys;
    std::optional<double> length_ms = 0;  ///< None if the log does not say.
    bool follows_load = false;
};

/// The world moves after a frame's commands, and in the frames without one that follow. All that time goes to the last.
std::vector<LoggedCommand> logged_commands(const LogObject& log) {
    constexpr double in_game = 5;
    if (!log.has("pf")) throw Error("expected a Bunnymod XT log, which lists its frames under 'pf'");
    std::vector<LoggedCommand> commands;
    bool has_loaded = false;
    const Json& frames = log.list("pf");
    for (std::size_t i = 0; i < frames.size(); ++i) {
        in_place(fmt::format("pf.{}", i), [&] {
            const LogObject frame(frames[i]);
            const bool is_loading = frame.wide_number("cls", in_game) != in_game;
            has_loaded = has_loaded || is_loading;
            const std::size_t count_before = commands.size();
            for (std::size_t k = 0; frame.has("cf") && k < frame.list("cf").size(); ++k)
                commands.push_back({LogObject(frame.list("cf")[k]), 0, std::exchange(has_loaded, false)});
            if (!frame.has("ft")) {
                for (LoggedCommand& command : std::span(commands).subspan(count_before)) command.length_ms.reset();
            } else if (!commands.empty() && commands.back().length_ms && !frame.flag("p") && !is_loading) {
                *commands.back().length_ms += frame.wide_number("ft", 0) * 1000;
            }
        });
    }
    return commands;
}

RecordedState logged_state(const LogObject& command, const char* key) {
    const LogObject state = command.object(key);
    return in_place(key, [&] {
        return RecordedState{
            .origin = state.vector("pos"),
            .velocity = state.vector("vel"),
            .on_ground = state.flag("og"),
            .on_ladder = state.flag("ol"),
            .duck_state = static_cast<DuckState>(state.has("dst") ? state.whole("dst", 2) : 0),
            .water_level = static_cast<std::uint8_t>(state.has("wlvl") ? state.whole("wlvl", 3) : 0),
        };
    });
}

RecordedCommand logged_command(const LogObject& command) {
    const Vec3 view = command.angles("view");
    return {static_cast<std::uint8_t>(command.whole("ms", 255)),
            {view.x, view.y},
            command.vector("fsu"),
            buttons_from(command.whole("btns", 65535))};
}

RecordedStep logged_step(const LoggedCommand& logged, std::size_t record) {
    const LogObject& keys = logged.keys;
    RecordedStep step{record, logged_command(keys)};
    step.length_ms = std::clamp(logged.length_ms.value_or(step.command.msec), 0.0, 1000.0);
    step.move_size = length(step.command.moves);
    step.follows_load = logged.follows_load;
    RecordedState& before = step.before.emplace(logged_state(keys, "prepm"));
    before.health = keys.number("hp", 100);
    before.punch = keys.has("pview") ? keys.angles("pview") : Vec3{};
    return step;
}

/// The state before a command, unlike the one after the last, has felt the triggers.
void start_before(const LogObject& command, const RecordedState& before, Recording& recording) {
    recording.states.push_back(before);
    recording.player.set("gravity", command.number("egrav", 1));
    recording.player.set("friction", command.number("efric", 1));
    if (const LogObject state = command.object("prepm"); state.has("bvel") && !is_zero(state.vector("bvel")))
        recording.warnings.emplace_back("the player has a base velocity at the start, but the replay starts with none");
}

/// With no command before it to tell, a key of the first command was down already if it does not act.
Buttons keys_that_do_nothing(const Recording& recording) {
    const RecordedState& before = recording.states[0];
    const RecordedState& after = recording.states[1];
    Buttons keys;
    keys.set(Button::jump, after.on_ground && after.water_level < 2 && !after.on_ladder);
    keys.set(Button::duck, before.duck_state == DuckState::standing && after.duck_state == DuckState::standing);
    return keys;
}

Recording read_commands(const LogObject& log, const RecordRange& range) {
    const std::vector<LoggedCommand> commands = logged_commands(log);
    const Stretch stretch = stretch_of(range, commands.size());
    Recording recording = recording_for(log.text("mod"));
    recording.kind = Recording::Kind::log;
    recording.first_record = stretch.first;
    recording.description = fmt::format("records {} to {} of a Bunnymod XT log", stretch.first, stretch.last);
    recording.columns = {"frame", "time", "x",        "y",        "z",         "vx",
                         "vy",    "vz",   "onground", "onladder", "duckstate", "waterlevel"};
    Buttons held;
    for (std::size_t i = stretch.first; i <= stretch.last; ++i) {
        in_place(fmt::format("record {}", i), [&] {
            const LogObject& keys = commands[i].keys;
            if (range.first == i) {
                held = logged_command(keys).buttons;
                return;
            }
            const RecordedStep& step = recording.steps.emplace_back(logged_step(commands[i], i));
            if (recording.states.empty()) start_before(keys, *step.before, recording);
            recording.states.push_back(logged_state(keys, "postpm"));
        });
    }
    finish_start(recording, range.first ? held : keys_that_do_nothing(recording));
    return recording;
}

}  // namespace

Recording read_log(std::string_view text, std::string_view name, const RecordRange& range) {
    // Console text is in the player's code page.
    const std::string mended = mended_utf8(text);
    std::optional<Json> whole_part;
    const Json log = [&] {
        try {
            return parse_json(mended, name);
        } catch (const Error&) {
            whole_part = whole_part_of_cut_log(mended);
            if (!whole_part) throw;
            return std::move(*whole_part);
        }
    }();
    Recording recording = in_place(name, [&] { return read_commands(LogObject(log), range); });
    if (whole_part)
        recording.warnings.emplace_back("the log is cut short, as when the game dies; its whole commands are imported");
    return recording;
}

}  // namespace pmsim::recordings
