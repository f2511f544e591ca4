#include "formats/network/encoding.hpp"

#include <algorithm>
#include <cmath>

#include "pmsim/core/error.hpp"

#include "core/names.hpp"
#include "core/text.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

constexpr std::string_view own_structure = "clientdata_t";
constexpr std::string_view yaw_field = "angles[1]";

constexpr Encoding signed_float(int bits, float pre) { return {Encoding::Type::signed_float, bits, pre}; }

constexpr std::int64_t code_count(const Encoding& encoding) { return std::int64_t{1} << encoding.bits; }

std::string axis_field(std::string_view vector, std::size_t axis) {
    return std::string(vector) + "[" + std::to_string(axis) + "]";
}

bool has_field(const DeltaStructure& structure, std::string_view name) {
    return find_named(structure.fields, name) != nullptr;
}

Encoding field_encoding(const DeltaStructure& structure, std::string_view name) {
    const auto* field = find_named(structure.fields, name);
    if (field == nullptr) throw Error("expected the field " + std::string(name) + " in " + in_quotes(structure.name));
    if (field->encoding) return *field->encoding;
    throw Error("line " + std::to_string(field->line) + ": expected " + std::string(name) + " of " +
                in_quotes(structure.name) + " to be DT_FLOAT or DT_ANGLE, with a multiplier above 0");
}

SnapshotLayout::Axes vector_encoding(const DeltaStructure& structure, std::string_view vector) {
    SnapshotLayout::Axes axes;
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        axes[axis] = field_encoding(structure, axis_field(vector, axis));
    return axes;
}

int bits_of(const SnapshotLayout::Axes& axes) { return axes[0].bits + axes[1].bits + axes[2].bits; }

}  // namespace

std::int64_t encode(const Encoding& encoding, float value) {
    const auto codes = static_cast<double>(code_count(encoding));
    if (encoding.type == Encoding::Type::angle) {
        const auto scaled = static_cast<std::int64_t>(codes * std::fmod(widen(value), 360.0));
        return (scaled / 360) & (code_count(encoding) - 1);
    }
    const double code = std::trunc(widen(value) * widen(encoding.pre));
    // A sign and a magnitude never wrap. Without a sign, x86 reads a negative number as a huge one.
    if (encoding.type == Encoding::Type::signed_float)
        return static_cast<std::int64_t>(std::clamp(code, 1 - codes / 2, codes / 2 - 1));
    return static_cast<std::int64_t>(code < 0 ? codes - 1 : std::min(code, codes - 1));
}

bool fits(const Encoding& encoding, float value) {
    if (encoding.type == Encoding::Type::exact || encoding.type == Encoding::Type::angle) return true;
    return static_cast<double>(encode(encoding, value)) == std::trunc(widen(value) * widen(encoding.pre));
}

float quantise(const Encoding& encoding, float value) {
    if (encoding.type == Encoding::Type::exact) return value;
    const auto code = static_cast<double>(encode(encoding, value));
    if (encoding.type == Encoding::Type::angle) return narrow(code * 360 / static_cast<double>(code_count(encoding)));
    return narrow(code / widen(encoding.pre) * widen(encoding.post));
}

std::span<const DeltaStructure> half_life_structures() {
    static const std::vector<DeltaStructure> structures = [] {
        const DeltaField yaw{std::string(yaw_field), Encoding{Encoding::Type::angle, 16}};
        DeltaStructure player{std::string(player_structure), {yaw}};
        DeltaStructure thing{"entity_state_t", {yaw}};
        DeltaStructure oneself{std::string(own_structure)};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            player.fields.push_back({axis_field("origin", axis), signed_float(18, 32)});
            thing.fields.push_back({axis_field("origin", axis), signed_float(16, 8)});
            oneself.fields.push_back({axis_field("origin", axis), signed_float(21, 128)});
            oneself.fields.push_back({axis_field("velocity", axis), signed_float(16, 8)});
        }
        return std::vector{player, thing, oneself};
    }();
    return structures;
}

SnapshotLayout shorts_layout() {
    constexpr Encoding eighths = signed_float(16, 8);
    return {
        .position = {eighths, eighths, eighths},
        .orientation = signed_float(16, 32767),
        .motion = {eighths, eighths, eighths},
        .turn_rate = eighths,
        .turn_acceleration = signed_float(16, 1),
        .mass = eighths,
        .inertia = signed_float(16, 1),
        .force = signed_float(16, 1.0F / 8),
        .torque = signed_float(16, 1.0F / 16384),
    };
}

SnapshotLayout delta_layout(std::span<const DeltaStructure> structures, std::string_view name) {
    const DeltaStructure* chosen = find_named(structures, name);
    if (chosen == nullptr) throw Error(unknown_name("structure", name, names_of(structures)));
    const auto holder = [&](bool is_complete, std::string_view field, std::string_view stand_in) {
        const DeltaStructure* found = is_complete ? chosen : find_named(structures, stand_in);
        if (found != nullptr) return found;
        throw Error("expected " + std::string(field) + " in " + in_quotes(name) + ", or the structure " +
                    std::string(stand_in) + " to take it from");
    };
    // Half-Life sends a velocity only to the player that it belongs to.
    const bool has_velocity =
        has_field(*chosen, "velocity[0]") && has_field(*chosen, "velocity[1]") && has_field(*chosen, "velocity[2]");

    SnapshotLayout layout = shorts_layout();
    layout.has_quaternions = false;
    layout.position = vector_encoding(*chosen, "origin");
    layout.orientation = field_encoding(*holder(has_field(*chosen, yaw_field), yaw_field, player_structure), yaw_field);
    layout.motion = vector_encoding(*holder(has_velocity, "a velocity", own_structure), "velocity");
    return layout;
}

int payload_bytes(const SnapshotLayout& layout, Group last) {
    const int angular_parts = layout.has_quaternions ? 4 : 1;
    int bits = bits_of(layout.position) + angular_parts * layout.orientation.bits;
    if (last >= Group::velocity) bits += bits_of(layout.motion) + angular_parts * layout.turn_rate.bits;
    if (last >= Group::acceleration) bits += bits_of(layout.motion) + angular_parts * layout.turn_acceleration.bits;
    if (last >= Group::force)
        bits += layout.mass.bits + layout.inertia.bits + 3 * layout.force.bits + angular_parts * layout.torque.bits;
    return (bits + 7) / 8;
}

}  // namespace pmsim
