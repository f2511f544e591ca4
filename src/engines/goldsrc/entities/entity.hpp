#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "pmsim/core/entity_poses.hpp"

#include "engines/goldsrc/entities/filing.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::goldsrc {

struct Entity;
struct Scene;

/// Something that an entity will do later.
using Think = void (*)(Scene&, Entity&);

/// Names one entity for as long as it lasts, although its slot may go to another afterwards.
struct Handle {
    EntitySlot slot;
    std::uint32_t serial = 0;

    bool operator==(const Handle&) const = default;
};

/// Whoever set a chain of uses off: the player, an entity or nobody.
struct Activator {
    bool is_player = false;
    Handle entity;

    bool operator==(const Activator&) const = default;
};

inline constexpr Activator the_player{true};

enum class UseType : std::uint8_t { toggle, off, on };

struct Use {
    Handle caller;
    Activator activator;
    UseType type = UseType::toggle;
};

/// How the player meets an entity.
enum class Presence : std::uint8_t { absent, solid, liquid, ladder, trigger };

// What only one class keeps.

struct TrainState {
    EntitySlot corner;
    float wait = 0;
    float next_crush = 0;
    bool is_halted = false;
    bool has_departed = false;

    bool operator==(const TrainState&) const = default;
};

struct PendulumState {
    float rate = 0;
    float limit = 0;
    float last_swing = 0;

    bool operator==(const PendulumState&) const = default;
};

struct HurtState {
    float next_time = 0;
    float last_time = 0;

    bool operator==(const HurtState&) const = default;
};

struct ManagerState {
    float start = 0;
    std::uint32_t fired = 0;

    bool operator==(const ManagerState&) const = default;
};

struct CrateState {
    Vec3 base_velocity;
    Slot<Solid> ground;
    float friction = 0;
    std::uint8_t water_level = 0;
    bool grounded = false;
    bool pushed = false;
    bool is_settled = false;  ///< Its turn would change nothing, until something stirs it.

    bool operator==(const CrateState&) const = default;
};

/// All that can change of one entity.
struct Entity {
    const MapEntity* keys = nullptr;  ///< One that the game made has those of its maker.
    EntitySlot slot;
    std::uint32_t serial = 0;  ///< 0 for those of the file.
    EntityClass kind = EntityClass::inert;
    EntityState state = EntityState::still;
    Presence presence = Presence::absent;
    bool is_free = true;
    bool is_marked = false;  ///< It will be freed in its next turn.
    bool feels_touch = true;
    bool is_spent = false;  ///< A lift or a level change after its one use, or a `multisource` that has its inputs.
    std::uint8_t cell = 0;

    Vec3 origin;
    Vec3 angles;
    Vec3 velocity;
    Vec3 spin;    ///< In degrees a second.
    Box bounds;   ///< About its origin.
    Box box;      ///< As it was last filed.
    Stamp stamp;  ///< Likewise.

    float clock = 0;  ///< A mover's own, on which it is `due`. For a free slot, the time at which it was freed.
    float due = 0;
    Think think = nullptr;
    Vec3 destination;  ///< The origin or the angles that it is going to.
    Think on_arrival = nullptr;
    Activator activator;

    // The keys that the game changes.
    EntityName name;
    EntityName target;
    EntityName message;
    float speed = 0;
    float delay = 0;
    float dmg = 0;
    float health = 0;
    std::int32_t count = 0;

    std::variant<std::monostate, UseType, TrainState, PendulumState, HurtState, ManagerState, CrateState> details;

    bool operator==(const Entity&) const = default;

    [[nodiscard]] Handle handle() const { return {slot, serial}; }
    [[nodiscard]] bool has_flag(std::int32_t flag) const { return (keys->spawnflags & flag) != 0; }
    [[nodiscard]] bool is_solid() const { return presence == Presence::solid; }
    [[nodiscard]] bool is_turned() const { return is_solid() && kind != EntityClass::crate && !is_zero(angles); }
    [[nodiscard]] Vec3 size() const { return bounds.maxs - bounds.mins; }
    /// What the use key and a fling take for its middle. It is 1 unit off, and far off on a turned model.
    [[nodiscard]] Vec3 aim_point() const { return box.mins + size() * 0.5F; }

    void schedule(float time, Think what) {
        due = time;
        think = what;
    }
};

/// Beyond this, a mover's angle is brought back in its next turn.
inline constexpr float largest_angle = 3600;

/// Whether its turn in the world's pass could change anything.
inline bool has_work(const Entity& entity) {
    if (entity.is_free) return false;
    if (entity.is_marked) return true;
    if (is_mover(entity.kind)) return entity.due > entity.clock || largest_magnitude(entity.angles) > largest_angle;
    const auto* crate = std::get_if<CrateState>(&entity.details);
    return entity.due > 0 || (crate != nullptr && !crate->is_settled);
}

/// The box of something that is not turned.
inline Box box_around(const Box& bounds, const Vec3& origin) { return grown(shifted(bounds, origin), {1, 1, 1}); }
/// As the entities have it: straight up for a zero vector.
inline Vec3 unit_or_up(const Vec3& vector) {
    const float size = length(vector);
    return size == 0 ? Vec3{0, 0, 1} : vector * (1 / size);
}

/// A belt's present velocity, unless it is only for show.
inline std::optional<Vec3> belt_velocity(const Entity& entity) {
    constexpr int only_for_show = 1;
    if (entity.is_free || entity.kind != EntityClass::belt || entity.has_flag(only_for_show)) return std::nullopt;
    return entity.keys->direction * entity.speed;
}

// Where a sweep, the ground or a ladder names an entity, it does so by a slot far past those of the still world.

inline constexpr std::uint32_t first_entity_position = 1U << 30;

template <class Item>
constexpr Slot<Item> slot_as(EntitySlot entity) {
    return Slot<Item>::at(first_entity_position + static_cast<std::uint32_t>(entity.position()));
}

/// None for a part of the still world.
template <class Item>
constexpr EntitySlot entity_in(Slot<Item> slot) {
    if (slot < Slot<Item>::at(first_entity_position)) return {};
    return EntitySlot::at(static_cast<std::uint32_t>(slot.position()) - first_entity_position);
}

}  // namespace pmsim::goldsrc
