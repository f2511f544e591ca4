#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pmsim {

enum class Comparison : std::uint8_t { none, greater_than, less_than, equals, not_equals };

/// When a binding fires. Delays are seconds.
struct BindingFlags {
    bool on_press = false;
    bool on_release = false;
    bool on_hold = false;
    bool retriggerable = false;
    bool no_modifiers = false;
    bool console_command = false;
    bool compares = false;  ///< Its axis is a key that is down while `comparison` holds against `threshold`.
    Comparison comparison = Comparison::none;
    double threshold = 0;
    double hold_trigger_delay = 0;
    double hold_repeat_delay = 0;  ///< Negative is never.
    double press_delay = 0;        ///< These two are not simulated.
    bool blocks_inputs = false;
    double release_threshold = -1;  ///< A release later than this after the press is silent. Negative is no limit.
};

struct Action {
    std::string name;
    std::size_t map = 0;
};

/// One key of one action.
struct Binding {
    std::size_t action = 0;
    std::string_view device;  ///< Empty where the file names none.
    std::string key;
    BindingFlags flags;
};

/// A game's action maps. Each list is in the file's order, and names are spelled as there.
struct ActionProfile {
    std::vector<std::string> maps;
    std::vector<Action> actions;
    std::vector<Binding> bindings;
};

/// The single map `player`, with the usual keys.
ActionProfile built_in_profile();

/// The actions that pmsim acts on, in lower case.
std::vector<std::string_view> declared_action_names();

}  // namespace pmsim
