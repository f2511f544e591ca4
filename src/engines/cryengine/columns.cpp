#include "engines/cryengine/columns.hpp"

namespace pmsim::cryengine {
namespace {

/// Places in `Frame::own`. A vector takes one for each of its columns.
namespace slot {
constexpr std::size_t mode = 0;
constexpr std::size_t stance = 1;
constexpr std::size_t pseudo_speed = 2;
constexpr std::size_t lean = 3;
constexpr std::size_t move = 4;
constexpr std::size_t request = 6;
constexpr std::size_t target = 9;
}  // namespace slot

// Each is in the order of its enumeration.
constexpr std::array<std::string_view, 6> mode_names{"fly", "ladder", "zerog", "swim", "ground", "air"};
constexpr std::array<std::string_view, 3> stance_names{"stand", "crouch", "prone"};

template <std::size_t Slot, const auto& Names>
constexpr Column named_column(std::string_view name, std::string_view help) {
    return {.name = name,
            .type = Column::Type::text,
            .help = help,
            .text = [](const Frame& frame) { return Names[static_cast<std::size_t>(std::get<Slot>(frame.own))]; },
            .choices = Names};
}

std::uint8_t water_level(const Move& move) {
    const Player& player = move.player;
    const std::optional<double> surface = move.context.surroundings.surface_above(player.origin);
    if (!surface) return 0;
    const double depth = *surface - player.origin.z;
    if (depth > box_of(player.stance).maxs.z) return 3;
    return depth > chest_height ? 2 : 1;
}

}  // namespace

Columns own_columns() {
    return {
        named_column<slot::mode, mode_names>("mode",
                                             "The rule that moved the player: fly, ladder, zerog, swim, ground or air"),
        named_column<slot::stance, stance_names>("stance", "stand, crouch or prone"),
        own_column<slot::pseudo_speed>("pseudo_speed",
                                       "The pace for the animation: 0 still, 0.4 crouched, 1, 2 sprinting"),
        own_column<slot::lean>("lean", "From -1 (left) to 1"),
        own_column<slot::move>("move_x", "The filtered move, to the right"),
        own_column<slot::move + 1>("move_y", "The filtered move, forward"),
        own_column<slot::request>("req_x", "What the movement asked of the physics, x"),
        own_column<slot::request + 1>("req_y", "What the movement asked of the physics, y"),
        own_column<slot::request + 2>("req_z", "What the movement asked of the physics, z"),
        own_column<slot::target>("target_x", "The point that the body turns toward, x"),
        own_column<slot::target + 1>("target_y", "The point that the body turns toward, y"),
        own_column<slot::target + 2>("target_z", "The point that the body turns toward, z"),
    };
}

void describe(const Move& move, Frame& frame) {
    const Player& player = move.player;
    frame.origin = narrow(player.origin);
    frame.velocity = narrow(player.velocity);
    frame.health = narrow(player.health);
    frame.on_ground = is_on_ground(player);
    frame.on_ladder = player.on_ladder;
    frame.duck_state = player.stance == Stance::stand ? DuckState::standing : DuckState::ducked;
    frame.water_level = water_level(move);
    frame.view = player.view;
    frame.fall_velocity = narrow(move.fall_velocity);
    frame.msec = narrow(1000 * move.seconds);
    frame.forwardmove = narrow(move.input.y);
    frame.sidemove = narrow(move.input.x);
    frame.buttons = move.buttons;
    frame.events.add(move.events);
    frame.ground = move.context.surroundings.name_of(player.ground.solid);
    frame.forced_view = move.forced_view;

    const auto put = [&](std::size_t first, const Vec3d& vector, std::size_t axes) {
        for (std::size_t axis = 0; axis < axes; ++axis) frame.own[first + axis] = narrow(vector[axis]);
    };
    frame.own[slot::mode] = static_cast<float>(move.mode);
    frame.own[slot::stance] = static_cast<float>(player.stance);
    frame.own[slot::pseudo_speed] = narrow(move.pseudo_speed);
    frame.own[slot::lean] = narrow(move.lean);
    put(slot::move, player.filtered_move, 2);
    put(slot::request, move.request, 3);
    put(slot::target, move.body_target, 3);
}

}  // namespace pmsim::cryengine
