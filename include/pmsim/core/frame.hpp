#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pmsim/core/command.hpp"
#include "pmsim/core/entity_poses.hpp"
#include "pmsim/core/events.hpp"
#include "pmsim/math/vector.hpp"

namespace pmsim {

enum class DuckState : std::uint8_t { standing, ducking, ducked };

/// The `until` segments that have met their cap. One is counted when the next command is asked for, so the count is
/// complete once the run is over.
struct Timeouts {
    static constexpr std::uint32_t no_entry = UINT32_MAX;  ///< For a segment that is not in the scenario.

    std::uint32_t count = 0;
    std::uint32_t last_entry = 0;  ///< For `InputPlan::place_of`.
};

/// What a run finds out only if `Scenario::wants_details` asks it to, since that slows it down.
struct Details {
    Vec3 contact_normal;  ///< Of the last plane struck in the frame; else zero.
    float speed_lost = 0;
    bool is_surfing = false;
    std::uint32_t line = 0;  ///< Of the script, or the top-level segment, from 1. Other input has 0.
    Box body;                ///< The player's box, measured from the origin.
    std::optional<Vec3> teleported_from;
};

/// One row of a trace: the state when a command has finished. Row 0 is the state as given.
struct Frame {
    std::uint64_t number = 0;
    double time = 0;
    Vec3 origin;
    Vec3 velocity;
    Vec3 base_velocity;
    float health = 0;
    bool on_ground = false;
    bool on_ladder = false;
    DuckState duck_state = DuckState::standing;
    std::uint8_t water_level = 0;
    View view;
    float fall_velocity = 0;
    Vec3 punch;
    float msec = 0;
    float forwardmove = 0;
    float sidemove = 0;
    float upmove = 0;
    Buttons buttons;
    Events events;
    std::string_view ground;          ///< Points into the world.
    std::optional<View> forced_view;  ///< A teleport's angles, which replace the view that the input holds.
    float carried_turn = 0;           ///< What a turning mover adds to the yaw that the input holds.
    std::array<float, 24> own{};      ///< The engine's own columns.
    std::string actions;              ///< What an action map fired.
    Timeouts timeouts;
    EntityPoses entities;
    std::optional<Details> details;
};

/// Horizontal speed, worked out in 64 bits and rounded once.
float speed(const Frame& frame);

}  // namespace pmsim
