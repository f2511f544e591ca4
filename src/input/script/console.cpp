#include "input/script/console.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "engines/goldsrc/settings.hpp"
#include "input/script/console_text.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

/// Counter-Strike has all of Half-Life's.
const Setting* server_cvar(std::string_view name) {
    for (const auto& field : goldsrc::counter_strike_tables().cvars) {
        if (field.setting.name == name) return &field.setting;
    }
    return nullptr;
}

bool is_copied_after_moving(std::string_view cvar) {
    return cvar == "edgefriction" || (cvar.starts_with("sv_") && cvar != "sv_maxspeed");
}

std::optional<float>* client_setting(ConsoleEffects& effects, std::string_view name) {
    if (name == "cl_forwardspeed") return &effects.speeds.forward;
    if (name == "cl_backspeed") return &effects.speeds.back;
    if (name == "cl_sidespeed") return &effects.speeds.side;
    if (name == "cl_upspeed") return &effects.speeds.up;
    if (name == "cl_pitchup") return &effects.pitch_up;
    if (name == "cl_pitchdown") return &effects.pitch_down;
    return name == "bxt_speed_scaling" ? &effects.speed_scaling : nullptr;
}

class ConsoleReader {
public:
    ConsoleReader(const ConsoleCommand& command, const SkippedCommand& skipped)
        : command_(command), skipped_(skipped) {}

    void add_to(ConsoleEffects& effects) const {
        const std::string& name = command_.name;
        if (name == "_bxt_reset_frametime_remainder") {
            effects.carry_ms = 0;
        } else if (name == "_bxt_set_frametime_remainder") {
            if (const auto seconds = value(Range::above(-0.001, 0.255))) effects.carry_ms = 1000 * *seconds;
        } else if (name == "bxt_setpos" || name == "bxt_ch_set_pos") {
            read_vector(effects.origin);
        } else if (name == "bxt_ch_set_vel") {
            read_vector(effects.velocity);
        } else if (std::optional<float>* const client = client_setting(effects, name)) {
            if (const auto number = value({})) *client = narrow(*number);
        } else if (const Setting* cvar = server_cvar(name)) {
            if (const auto number = value(cvar->range))
                (is_copied_after_moving(name) ? effects.next_frame : effects.at_once).set(name, *number);
        } else if (skipped_) {
            skipped_(name, bearing_of(name, command_.arguments[0]), "");
        }
    }

private:
    void reject(const std::string& expected, std::string_view found) const {
        if (skipped_) skipped_(command_.name, Bearing::moves, "expected " + expected + ", found " + in_quotes(found));
    }

    /// A setting's name alone only shows its value.
    [[nodiscard]] std::optional<double> value(const Range& range) const {
        return command_.argument_count > 0 ? number(command_.arguments[0], range) : std::nullopt;
    }

    [[nodiscard]] std::optional<double> number(std::string_view text, const Range& range) const {
        const std::optional<double> given = parse_number(trimmed(text));
        if (given && is_within(*given, range)) return given;
        reject("a number " + describe(range), text);
        return std::nullopt;
    }

    void read_vector(std::optional<Vec3>& vector) const {
        if (command_.argument_count != 3) {
            reject("three numbers", command_.text);
            return;
        }
        const std::optional<double> x = number(command_.arguments[0], {});
        const std::optional<double> y = number(command_.arguments[1], {});
        const std::optional<double> z = number(command_.arguments[2], {});
        if (x && y && z) vector = narrow(Vec3d{*x, *y, *z});
    }

    const ConsoleCommand& command_;
    const SkippedCommand& skipped_;
};

}  // namespace

ConsoleEffects read_console(std::string_view text, const SkippedCommand& skipped) {
    ConsoleEffects effects;
    while (!text.empty()) {
        const ConsoleCommand command = take_command(text);
        if (!command.name.empty()) ConsoleReader(command, skipped).add_to(effects);
    }
    return effects;
}

Values cvars_set_by(const ConsoleEffects& effects) {
    Values cvars = effects.at_once;
    for (const auto& [name, value] : effects.next_frame.entries()) cvars.set(name, value);
    return cvars;
}

Values cvars_loaded_over(const Setup& setup, const ConsoleEffects& on_load) {
    const Values all = cvars_set_by(on_load);
    Values cvars;
    for (const auto& [name, value] : all.entries()) {
        if (std::ranges::count(setup.overridden_cvars, name) == 0) cvars.set(name, value);
    }
    return cvars;
}

}  // namespace pmsim
