#include "input/script/console.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "pmsim/core/text.hpp"

#include "engines/goldsrc/settings.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

using Words = std::vector<std::string_view>;

constexpr auto immediate_cvars = std::to_array<std::string_view>({"sv_maxspeed", "bxt_bhopcap"});
constexpr auto delayed_cvars = std::to_array<std::string_view>(
    {"sv_accelerate", "sv_airaccelerate", "sv_wateraccelerate", "sv_friction", "edgefriction", "sv_waterfriction",
     "sv_stopspeed", "sv_gravity", "sv_maxvelocity", "sv_stepsize", "sv_bounce"});
constexpr auto unfollowed_commands =
    std::to_array<std::string_view>({"wait", "w", "exec", "map", "load", "changelevel", "bxt_setpos", "noclip"});

bool is_among(std::span<const std::string_view> names, std::string_view name) {
    return std::ranges::count(names, name) > 0;
}

/// Takes a word, or a text in double quotes, from the start of `text`.
std::string_view take_console_word(std::string_view& text) {
    const bool is_quoted = text.starts_with('"');
    if (is_quoted) text.remove_prefix(1);
    std::string_view word = text.substr(0, text.find_first_of(is_quoted ? "\"" : " \t;\""));
    if (!is_quoted) word = word.substr(0, word.find("//"));
    text.remove_prefix(std::min(word.size() + (is_quoted ? 1 : 0), text.size()));
    return word;
}

/// Takes the words up to the next semicolon from the start of `text`.
Words take_command(std::string_view& text) {
    Words words;
    while (!(text = trimmed(text)).empty()) {
        if (text.starts_with("//")) {
            text = {};
        } else if (text.starts_with(';')) {
            text.remove_prefix(1);
            break;
        } else {
            words.push_back(take_console_word(text));
        }
    }
    return words;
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

Range range_of_cvar(std::string_view name) {
    for (const auto& field : goldsrc::half_life_tables().cvars) {
        if (field.setting.name == name) return field.setting.range;
    }
    return {};
}

void read_setting(const std::string& name, std::string_view text, ConsoleEffects& effects,
                  const SkippedCommand& skipped) {
    std::optional<float>* const client = client_setting(effects, name);
    if (client == nullptr && !is_among(immediate_cvars, name) && !is_among(delayed_cvars, name)) return;
    const std::optional<double> value = parse_number(trimmed(text));
    const Range range = range_of_cvar(name);
    if (!value || !is_within(*value, range)) {
        skipped(name, "is skipped: expected a number " + describe(range) + ", found " + in_quotes(text));
    } else if (client != nullptr) {
        *client = narrow(*value);
    } else {
        (is_among(immediate_cvars, name) ? effects.at_once : effects.next_frame).set(name, *value);
    }
}

}  // namespace

ConsoleEffects read_console(std::string_view text, const SkippedCommand& skipped) {
    ConsoleEffects effects;
    while (!text.empty()) {
        const Words words = take_command(text);
        if (words.empty()) continue;
        const std::string name = lower_case(words.front());
        if (name == "_bxt_reset_frametime_remainder") {
            effects.clears_carry = true;
        } else if (name.starts_with('+') || name.starts_with('-') || name.starts_with("bxt_ch_") ||
                   is_among(unfollowed_commands, name)) {
            skipped(name, "affects the game's player, but pmsim does not follow it");
        } else if (words.size() > 1) {
            read_setting(name, words[1], effects, skipped);
        }
    }
    return effects;
}

}  // namespace pmsim
