#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/input.hpp"
#include "input/keys/action_profile.hpp"

namespace pmsim {

struct KeyEvent {
    enum class Kind : std::uint8_t { press, release, value, rate, enable, disable };

    double time = 0;
    Kind kind = Kind::press;
    std::string key;      ///< As a profile names it, in lower case.
    double value = 0;     ///< For `rate`, counts a second.
    double seconds = 0;   ///< How long a `rate` lasts.
    std::size_t map = 0;  ///< For `enable` and `disable`.
};

enum class OppositeKeys : std::uint8_t { cancel, last };

/// Timed key, mouse and stick events, and the profile that gives them a meaning.
struct KeyScript {
    std::shared_ptr<const ActionProfile> profile;
    std::vector<KeyEvent> events;  ///< In any order; those of one time are played as listed.
    double duration = 0;
    std::vector<std::size_t> enabled_maps;
    std::map<std::string, std::string> aliases;  ///< From a profile's names to declared ones, in lower case.
    std::optional<OppositeKeys> opposite_keys;   ///< The default is the engine's.
};

struct KeyPlan {
    std::shared_ptr<const InputPlan> plan;
    std::vector<std::string> warnings;  ///< Of the bindings that will fire and are not fully simulated.
};
KeyPlan plan_key_events(KeyScript script);

/// A warning of the first press or mouse movement that is too short to act at this frame rate, if `input` has any.
std::vector<std::string> lost_presses(const InputPlan& input, const EngineInfo& engine, const Setup& setup);

enum class Layout : std::uint8_t { qwerty, azerty, qwertz };

/// The name that a US keyboard has at the place of the user's `key`, which is in lower case.
std::string_view place_of_key(Layout layout, std::string_view key);

bool is_mouse_axis(std::string_view key);

/// The cvars that turn keys into commands, and the names of those among them that an engine reads.
const Settings& key_cvars();
std::vector<std::string_view> key_cvars_read(const KeyRules& rules);

}  // namespace pmsim
