#pragma once

#include <optional>

#include "pmsim/core/events.hpp"

#include "math/arithmetic.hpp"

namespace pmsim {

/// What the stages of a GoldSrc or Source step saw. The events that no single stage can tell follow from it.
struct Sightings {
    bool is_first_step = false;
    bool had_ground = false;  ///< As the step before left it.
    bool was_ducked = false;
    std::optional<Vec3> first_floor;  ///< The normal of the ground that the step began on.
    bool dry = false;                 ///< Neither swimming, climbing, hopping out of water nor dead.
    bool struck_floor = false;
    bool fell_on_floor = false;
    bool too_fast_to_stand = false;  ///< At the last ground check.

    void strike_floor(const Vec3& velocity) {
        struck_floor = true;
        fell_on_floor = fell_on_floor || velocity.z < 0;
    }

    /// Adds to `events`, which holds those that the stages reported themselves.
    void conclude(bool has_ground, bool ducked, const Vec3& velocity, Events& events) const {
        if (ducked != was_ducked) events.add(ducked ? Event::duck : Event::unduck);
        if (has_ground && !(is_first_step ? first_floor.has_value() : had_ground)) events.add(Event::land);
        const bool jumped = events.has(Event::jump);
        if (jumped && !first_floor) events.add(Event::jumpbug);
        if (!dry || has_ground) return;
        if (too_fast_to_stand && struck_floor) events.add(Event::rampslide);
        if (too_fast_to_stand || jumped) return;
        if (!first_floor && fell_on_floor) events.add(Event::edgebug);
        if (first_floor && !events.has(Event::ducktap) && dot(level(*first_floor), velocity) > 0)
            events.add(Event::slope_bounce);
    }
};

}  // namespace pmsim
