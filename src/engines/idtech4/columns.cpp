#include "engines/idtech4/columns.hpp"

#include <utility>

namespace pmsim::idtech4 {
namespace {

struct Row {
    const Player& player;
    const Directions& directions;
    const Turn& body;
};

struct OwnColumn {
    std::string_view name;
    std::string_view help;
    float (*value)(const Row&);
    Column::Type type = Column::Type::number;
};

constexpr auto in_degrees = Column::Type::angle;

template <std::size_t Axis>
float command_angle(const Row& row) {
    return row.player.command_angles[Axis] / degrees_per_step;
}

constexpr auto own_column_table = std::to_array<OwnColumn>({
    {"roll", "The view's roll", [](const Row& row) { return row.player.view.z; }, in_degrees},
    {"groundplane", "1 on ground of any steepness",
     [](const Row& row) { return row.player.footing.supported ? 1.0F : 0.0F; }},
    {"move_timer", "Milliseconds left of a knockback, a hard landing or a water jump",
     [](const Row& row) { return static_cast<float>(row.player.timer.msec); }},
    {"stamina", "Seconds of running left", [](const Row& row) { return row.player.stamina; }},
    {"cmd_pitch", "The command's pitch, in 65,536ths of a turn", command_angle<0>},
    {"cmd_yaw", "The command's yaw, in 65,536ths of a turn", command_angle<1>},
    {"cmd_roll", "The command's roll, in 65,536ths of a turn", command_angle<2>},
    {"delta_pitch", "The view's pitch less the command's", [](const Row& row) { return row.player.delta.x; },
     in_degrees},
    {"delta_yaw", "The view's yaw less the command's", [](const Row& row) { return row.player.delta.y; }, in_degrees},
    {"delta_roll", "The view's roll less the command's", [](const Row& row) { return row.player.delta.z; }, in_degrees},
    {"model_yaw", "The yaw of the drawn body", [](const Row& row) { return row.player.model_yaw; }, in_degrees},
    {"axis_x", "The cosine of `model_yaw`", [](const Row& row) { return row.body.cos; }},
    {"axis_y", "The sine of `model_yaw`", [](const Row& row) { return row.body.sin; }},
    {"forward_x", "The view's direction, x", [](const Row& row) { return row.directions.forward.x; }},
    {"forward_y", "The view's direction, y", [](const Row& row) { return row.directions.forward.y; }},
    {"forward_z", "The view's direction, z", [](const Row& row) { return row.directions.forward.z; }},
    {"right_x", "The level direction to the view's right, x", [](const Row& row) { return row.directions.right.x; }},
    {"right_y", "The level direction to the view's right, y", [](const Row& row) { return row.directions.right.y; }},
    {"right_z", "The level direction to the view's right, z", [](const Row& row) { return row.directions.right.z; }},
});

constexpr auto slots = std::make_index_sequence<own_column_table.size()>();

template <std::size_t... Slot>
Columns columns_of(std::index_sequence<Slot...> /*slots*/) {
    return {own_column<Slot>(own_column_table[Slot].name, own_column_table[Slot].help, own_column_table[Slot].type)...};
}

/// Unrolled, so that each value is read in place and not through its pointer.
template <std::size_t... Slot>
void fill_slots(const Row& row, Frame& frame, std::index_sequence<Slot...> /*slots*/) {
    ((frame.own[Slot] = own_column_table[Slot].value(row)), ...);
}

}  // namespace

Columns own_columns() {
    Columns columns = columns_of(slots);
    for (Column& column : columns) column.is_flag = column.name == "groundplane";
    return columns;
}

void write_own_columns(const Player& player, const Directions& directions, const Turn& body, Frame& frame) {
    fill_slots({player, directions, body}, frame, slots);
}

}  // namespace pmsim::idtech4
