#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// How the numbers of a snapshot are cut down for sending.
namespace pmsim {

/// A whole 32-bit float, or one of GoldSrc's encodings.
struct Encoding {
    enum class Type : std::uint8_t { exact, signed_float, unsigned_float, angle };

    Type type = Type::exact;
    int bits = 32;
    float pre = 1;   ///< Multiplies the value before it is cut to a whole number.
    float post = 1;  ///< Multiplies what is read back.

    bool operator==(const Encoding&) const = default;
};

/// Not for `exact`, which has no code.
std::int64_t encode(const Encoding& encoding, float value);
/// False for a value that would be clamped.
bool fits(const Encoding& encoding, float value);
/// What the receiver reads back.
float quantise(const Encoding& encoding, float value);

struct DeltaField {
    std::string name;
    std::optional<Encoding> encoding;  ///< Only a float or an angle has one.
    std::size_t line = 0;
};

/// A structure of GoldSrc's `delta.lst`.
struct DeltaStructure {
    std::string name;
    std::vector<DeltaField> fields;
};

/// Half-Life's figures for the origin, yaw and velocity of other players, other things and oneself.
std::span<const DeltaStructure> half_life_structures();

inline constexpr std::string_view player_structure = "entity_state_player_t";

/// The encoding of each part of a snapshot. The default sends whole floats.
struct SnapshotLayout {
    using Axes = std::array<Encoding, 3>;

    Axes position;
    Encoding orientation;
    Axes motion;  ///< Velocity and acceleration.
    Encoding turn_rate;
    Encoding turn_acceleration;
    Encoding mass;
    Encoding inertia;
    Encoding force;
    Encoding torque;
    bool has_quaternions = true;  ///< Otherwise each angular quantity is one number, about z.
};

/// Sixteen bits for everything.
SnapshotLayout shorts_layout();

/// Throws an `Error` if the structure, or a field that it needs, is missing or is neither a float nor an angle.
SnapshotLayout delta_layout(std::span<const DeltaStructure> structures, std::string_view name);

/// The parts of a snapshot come in groups, each of which adds to those before.
enum class Group : std::uint8_t { position, velocity, acceleration, force };

/// The size of the groups up to `last`, with no header.
int payload_bytes(const SnapshotLayout& layout, Group last);

}  // namespace pmsim
