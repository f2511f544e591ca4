#include "pmsim/core/columns.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

using Type = Column::Type;

template <auto Member>
double member(const Frame& frame) {
    return static_cast<double>(frame.*Member);
}

template <auto Member, auto Part>
double part(const Frame& frame) {
    return frame.*Member.*Part;
}

constexpr Column found_by_moving(Column column) {
    column.is_known_in_row_0 = false;
    return column;
}

constexpr Column as_flag(Column column) {
    column.is_flag = true;
    return column;
}

template <auto Read>
constexpr Column detail_column(std::string_view name, std::string_view help) {
    const auto number = [](const Frame& frame) -> double {
        return frame.details ? std::invoke(Read, *frame.details) : std::numeric_limits<double>::quiet_NaN();
    };
    return {.name = name, .help = help, .number = number, .needs_details = true};
}

template <auto Part>
float contact_part(const Details& details) {
    return details.contact_normal.*Part;
}

constexpr auto optional_column_table = std::to_array<Column>({
    detail_column<contact_part<&Vec3::x>>("contact_nx", "The normal of the last plane that the move struck, x; else 0"),
    detail_column<contact_part<&Vec3::y>>("contact_ny", "That normal, y"),
    detail_column<contact_part<&Vec3::z>>("contact_nz", "That normal, z"),
    detail_column<&Details::speed_lost>("speed_lost", "What the frame's impacts took from the speed in all three axes"),
    as_flag(detail_column<&Details::is_surfing>(
        "surfing", "1 off the ground, if the move struck a plane that faces upward and is too steep to stand on")),
    as_flag(detail_column<&Details::line>(
        "line", "The line of the script, or the top-level segment from 1, that gave the frame; else 0")),
});

constexpr auto declared_common_columns = std::to_array<Column>({
    {"frame", Type::count, "Commands played so far", member<&Frame::number>},
    {"time", Type::seconds, "Simulated seconds", member<&Frame::time>},
    {"x", Type::number, "Origin, x", part<&Frame::origin, &Vec3::x>},
    {"y", Type::number, "Origin, y", part<&Frame::origin, &Vec3::y>},
    {"z", Type::number, "Origin, z (up)", part<&Frame::origin, &Vec3::z>},
    {"vx", Type::number, "Velocity, x", part<&Frame::velocity, &Vec3::x>},
    {"vy", Type::number, "Velocity, y", part<&Frame::velocity, &Vec3::y>},
    {"vz", Type::number, "Velocity, z", part<&Frame::velocity, &Vec3::z>},
    {"speed", Type::number, "Horizontal speed", [](const Frame& frame) -> double { return speed(frame); }},
    {"bvx", Type::number, "Base velocity, x", part<&Frame::base_velocity, &Vec3::x>},
    {"bvy", Type::number, "Base velocity, y", part<&Frame::base_velocity, &Vec3::y>},
    {"bvz", Type::number, "Base velocity, z", part<&Frame::base_velocity, &Vec3::z>},
    {"pitch", Type::angle, "The pitch that the movement used; positive looks down", part<&Frame::view, &View::pitch>},
    {"yaw", Type::angle, "The yaw that the movement used", part<&Frame::view, &View::yaw>},
    as_flag(found_by_moving({"onground", Type::number, "1 on the ground", member<&Frame::on_ground>})),
    as_flag(found_by_moving({"onladder", Type::number, "1 on a ladder", member<&Frame::on_ladder>})),
    as_flag({"duckstate", Type::number, "0 standing, 1 on the way down, 2 ducked", member<&Frame::duck_state>}),
    as_flag(
        found_by_moving({"waterlevel", Type::number, "0 dry, 1 feet, 2 waist, 3 eyes", member<&Frame::water_level>})),
    {"fall_velocity", Type::number, "The downward speed that the engine keeps for a landing",
     member<&Frame::fall_velocity>},
    {"health", Type::number, "Health", member<&Frame::health>},
    {"punch_pitch", Type::angle, "View punch, pitch", part<&Frame::punch, &Vec3::x>},
    {"punch_yaw", Type::angle, "View punch, yaw", part<&Frame::punch, &Vec3::y>},
    {"punch_roll", Type::angle, "View punch, roll", part<&Frame::punch, &Vec3::z>},
    {"msec", Type::number, "The command's length in milliseconds", member<&Frame::msec>},
    {"forwardmove", Type::number, "The forward move as sent", member<&Frame::forwardmove>},
    {"sidemove", Type::number, "The rightward move as sent", member<&Frame::sidemove>},
    {"upmove", Type::number, "The upward move as sent", member<&Frame::upmove>},
    {"buttons", Type::buttons, "The buttons held"},
    found_by_moving({.name = "ground",
                     .type = Type::text,
                     .help = "The `name` of the shape stood on",
                     .text = [](const Frame& frame) { return frame.ground; },
                     .names_a_shape = true}),
    {"events", Type::events, "What happened in the frame"},
});

template <std::size_t Index>
void read_floats(std::span<const Frame* const> rows, float* out) {
    constexpr Column column = declared_common_columns[Index];
    if constexpr (column.type == Type::number || column.type == Type::angle) {
        for (const Frame* row : rows) *out++ = narrow(column.number(*row));
    }
}

constexpr auto common_column_table = []<std::size_t... Index>(std::index_sequence<Index...>) {
    auto table = declared_common_columns;
    ((table[Index].floats = read_floats<Index>), ...);
    return table;
}(std::make_index_sequence<declared_common_columns.size()>());

}  // namespace

float speed(const Frame& frame) { return narrow(length(level(widen(frame.velocity)))); }

std::span<const Column> common_columns() { return common_column_table; }

std::span<const Column> optional_columns() { return optional_column_table; }

const Column* find_column(std::span<const Column> columns, std::string_view name) {
    const auto found = std::ranges::find(columns, name, &Column::name);
    return found == columns.end() ? nullptr : &*found;
}

Columns choose_columns(const Columns& all, std::string_view list) {
    if (list.empty()) return all;
    Columns known = all;
    known.insert(known.end(), optional_column_table.begin(), optional_column_table.end());
    Columns chosen;
    for (const std::string_view name : split(list, ',')) {
        const Column* column = find_column(known, lower_case(trimmed(name)));
        if (column == nullptr) throw Error(unknown_name("column", name, names_of(known)));
        if (find_column(chosen, column->name) != nullptr) throw Error(in_quotes(name) + " is given twice");
        chosen.push_back(*column);
    }
    return chosen;
}

bool needs_details(std::span<const Column> columns) { return std::ranges::any_of(columns, &Column::needs_details); }

}  // namespace pmsim
