#pragma once

#include "engines/goldsrc/entities/scene.hpp"

namespace pmsim::goldsrc {

enum class Blocker : std::uint8_t { player, crate };

/// What one class does. It ignores whatever it has no function for.
struct Behaviour {
    /// Called once the entity has been filed where the map has it.
    void (*set_up)(Scene&, Entity&) = nullptr;
    void (*use)(Scene&, Entity&, const Use&) = nullptr;
    /// By the player.
    void (*touch)(Scene&, Entity&) = nullptr;
    /// For a trigger: by a crate or a breakable.
    void (*touch_by)(Scene&, Entity&, Entity& other) = nullptr;
    void (*blocked)(Scene&, Entity&, Blocker) = nullptr;
    /// For a class that the use key may choose.
    bool (*answers_use_key)(const Entity&) = nullptr;
    bool keeps_angles = false;      ///< Otherwise they only give it a direction, and are cleared at the start.
    bool needs_only_boxes = false;  ///< A trigger that has no model to overlap.
};

const Behaviour& behaviour_of(EntityClass kind);

// Each family has a file of that name.

namespace doors {
extern const Behaviour sliding, hinged;
}
namespace buttons {
extern const Behaviour sliding, lever;
}
namespace lifts {
extern const Behaviour lift, field;
}
namespace trains {
extern const Behaviour train;
/// Once every entity has been set up.
void go_to_first_corner(Scene& scene, Entity& self);
}  // namespace trains
namespace fans {
extern const Behaviour fan;
}
namespace pendulums {
extern const Behaviour pendulum;
}
namespace breakables {
extern const Behaviour breakable;
/// Breaks it, unless it is unbreakable.
void shatter(Scene& scene, Entity& self);
/// `kinds` are those of the damage.
void wear_down(Scene& scene, Entity& self, float amount, std::uint32_t kinds);
bool feels_hurts(const Entity& self);
}  // namespace breakables
namespace crates {
extern const Behaviour crate;
/// The crate has run into a solid, or into the player if `struck` is none.
void collide(Scene& scene, Entity& self, Slot<Solid> struck);
void take_turn(Scene& scene, Entity& self);
}  // namespace crates
namespace walls {
extern const Behaviour plain, switched, belt;
}
namespace zones {
extern const Behaviour push, teleport, gravity, friction, hurt;
}
namespace triggers {
extern const Behaviour firing, level_change, long_jump_item;
}
namespace relays {
extern const Behaviour counter, relay, starter, retargeter;
}
namespace managers {
extern const Behaviour manager, master;
}

/// What an entity is to the player while it is neither solid nor a trigger that is on.
Presence passable_presence(const Entity& entity);
/// Makes it a solid or a trigger, as `when_on` says, or passable, and files it.
void switch_to(Scene& scene, Entity& entity, bool is_on, Presence when_on);

/// For an entity that is not a mover. It thinks early, in the frame that holds its due time.
void think_if_due(Scene& scene, Entity& entity);

/// A key's value, for which a missing one and 0 are the same.
constexpr float or_default(float value, float fallback) { return value != 0 ? value : fallback; }

/// A tenth of a second later, which the game adds in 64 bits.
inline float shortly_after(float time) { return narrow(time + 0.1); }

/// A think for an entity that has done its work.
inline void vanish(Scene& scene, Entity& entity) { scene.moving().free(entity, scene.server.time); }

}  // namespace pmsim::goldsrc
