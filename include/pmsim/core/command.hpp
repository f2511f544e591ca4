#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "pmsim/core/events.hpp"
#include "pmsim/core/flags.hpp"
#include "pmsim/core/settings.hpp"
#include "pmsim/math/vector.hpp"

namespace pmsim {

enum class Button : std::uint8_t {
    jump,
    duck,
    use,
    attack,
    forward,
    back,
    moveleft,
    moveright,
    run,
    sprint,
    prone,
    leanleft,
    leanright,
    speed,
    walk
};
using Buttons = Flags<Button>;

inline constexpr std::array<std::string_view, 15> button_names{"jump",  "duck",     "use",       "attack", "forward",
                                                               "back",  "moveleft", "moveright", "run",    "sprint",
                                                               "prone", "leanleft", "leanright", "speed",  "walk"};

/// Degrees. Positive pitch looks down.
struct View {
    float pitch = 0;
    float yaw = 0;

    bool operator==(const View&) const = default;
};

struct EffectFormulas;

/// What happens to the player from outside, just before a frame.
struct Effects {
    std::optional<Vec3> boost;     ///< Added to the velocity.
    Values cvars;                  ///< New values, which last.
    Values keys;                   ///< Those of the engine's own segment keys that act in this frame.
    std::optional<Vec3> origin;    ///< Replaces the player's.
    std::optional<Vec3> velocity;  ///< Replaces the player's, before any `boost`.
    /// Only in a segment: the parts of the three vectors that are worked out as it begins.
    std::shared_ptr<const EffectFormulas> formulas;
};

inline bool changes_anything(const Effects& effects) {
    return effects.origin || effects.velocity || effects.boost || !effects.cvars.entries().empty() ||
           !effects.keys.entries().empty();
}

/// One frame of input.
struct Command {
    float forwardmove = 0;
    float sidemove = 0;
    float upmove = 0;
    View view;
    float roll = 0;
    Buttons buttons;
    Events events;  ///< Those that the input itself causes.
    int msec = 0;   ///< The frame's length as GoldSrc sends it. The other engines have one length for a whole run.
    double length_ms = 0;              ///< How far the frame advances the `time` column.
    const Effects* effects = nullptr;  ///< Valid until the input is asked for its next command.
    float yaw_step = 0;                ///< What the yaw will probably gain by the next command. It changes no result.
};

}  // namespace pmsim
