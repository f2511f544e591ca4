#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "pmsim/engines/engine_info.hpp"

// What a player means to do, in the words that segments and scripts share. A planner works out each frame's keys and
// view from it. The enumerators are in the order of a script's digits and slots.
namespace pmsim {

/// Degrees added to the best yaw. It moves from `start` toward `target` by `step` each frame.
struct YawOffset {
    float start = 0;
    float target = 0;
    float step = 0;

    bool operator==(const YawOffset&) const = default;
};

/// A member that its type and direction have no use for stays at its default.
struct Strafe {
    enum class Type : std::uint8_t { max_accel, max_angle, max_decel, const_speed, const_yaw_speed, max_accel_offset };
    /// `line` was never implemented by Bunnymod XT, and does not strafe.
    enum class Dir : std::uint8_t { left, right, best, yaw, point, line, left_right, right_left };

    Type type = Type::max_accel;
    Dir dir = Dir::left;
    float yaw = 0;                      ///< For `yaw` and `line`.
    std::array<float, 2> point{};       ///< For `point`.
    std::uint32_t frames_per_side = 1;  ///< For `left_right` and `right_left`.
    float yaw_speed = 0;                ///< For `const_yaw_speed`, in degrees a second.
    YawOffset offset;                   ///< For `max_accel_offset`.

    bool operator==(const Strafe&) const = default;
};

inline constexpr std::array<std::string_view, 5> strafe_type_names{"max_accel", "max_angle", "max_decel", "const_speed",
                                                                   "const_yaw_speed"};

/// The direction keys held while strafing, anticlockwise from forward.
enum class StrafeKeys : std::uint8_t { forward, forward_left, left, back_left, back, back_right, right, forward_right };

inline constexpr std::array<std::string_view, 8> strafe_key_names{"forward", "forward_left", "left",  "back_left",
                                                                  "back",    "back_right",   "right", "forward_right"};

/// For strafing left and right in the air, then left and right on the ground.
using KeyChoice = std::array<StrafeKeys, 4>;

/// Where vectorial strafing looks.
struct ViewRule {
    enum class Kind : std::uint8_t { velocity, velocity_avg, velocity_lock, yaw, range, look_at };

    Kind kind = Kind::yaw;
    float yaw = 0;             ///< For `yaw`, and the start of a `range`.
    float end_yaw = 0;         ///< For `range`.
    float tolerance = 0;       ///< Degrees either side, for the first four kinds.
    Vec3 point;                ///< For `look_at`.
    std::uint32_t entity = 0;  ///< In a script, makes `point` an offset from that entity. 0 is none.

    bool operator==(const ViewRule&) const = default;
};

/// The first three kinds, which take no value.
inline constexpr std::array<std::string_view, 3> view_rule_names{"velocity", "velocity_avg", "velocity_lock"};

enum class AutoAction : std::uint8_t {
    lgagst,  ///< Leave the ground at the best speed, by `jump` or `ducktap`.
    jump,
    ducktap,
    jumpbug,
    duck_before_collision,
    duck_before_ground,
    duck_when_jump
};

struct AutoActionInfo {
    AutoAction action;
    char letter;
    std::string_view name;
    std::string_view variant_name;  ///< Of the form that a script writes with a capital; empty if there is none.
};

inline constexpr auto auto_action_table = std::to_array<AutoActionInfo>({
    {AutoAction::lgagst, 'l', "lgagst", "lgagst_full_speed"},
    {AutoAction::jump, 'j', "jump"},
    {AutoAction::ducktap, 'd', "ducktap", "ducktap_0ms"},
    {AutoAction::jumpbug, 'b', "jumpbug"},
    {AutoAction::duck_before_collision, 'c', "duck_before_collision", "duck_before_collision_or_ceiling"},
    {AutoAction::duck_before_ground, 'g', "duck_before_ground"},
    {AutoAction::duck_when_jump, 'w', "duck_when_jump"},
});

struct AutoUse {
    std::uint32_t times = 0;  ///< 0 is without limit.
    bool is_variant = false;

    bool operator==(const AutoUse&) const = default;
};

struct AutoActions {
    std::array<std::optional<AutoUse>, auto_action_table.size()> uses;

    std::optional<AutoUse>& operator[](AutoAction action) { return uses[static_cast<std::size_t>(action)]; }
    const std::optional<AutoUse>& operator[](AutoAction action) const { return uses[static_cast<std::size_t>(action)]; }
    bool operator==(const AutoActions&) const = default;
};

/// What is wrong with this mixture of actions; empty if nothing is.
std::string_view fault_in(const AutoActions& actions);

struct Tactics {
    std::optional<Strafe> strafe;
    AutoActions actions;
    std::optional<KeyChoice> key_choice;
    bool is_vectorial = false;  ///< Strafes by the sizes of the moves, which leaves the view to `view`.
    ViewRule view;
    float lgagst_min_speed = 30;

    bool operator==(const Tactics&) const = default;
};

/// How much of `Tactics` can be planned in an engine.
enum class Planning : std::uint8_t {
    none,
    basic,  ///< The first four types of strafing in every direction, and `jump`.
    full,   ///< All of it, and scripts.
};

Planning planning_in(const EngineInfo& engine);

}  // namespace pmsim
