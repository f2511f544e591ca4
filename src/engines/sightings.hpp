#pragma once

#include <optional>

#include "pmsim/core/events.hpp"

#include "engines/contacts.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {

inline bool is_floor(const Vec3& normal) { return normal.z > 0.7F; }

/// What the stages of a GoldSrc or Source step saw. The events that no single stage can tell follow from it.
struct Sightings {
    bool is_first_step = false;
    bool had_ground = false;  ///< As the step before left it.
    bool was_ducked = false;
    std::optional<Vec3> first_floor;  ///< The normal of the ground that the step began on.
    bool dry = false;                 ///< Neither swimming, climbing, hopping out of water nor dead.
    bool too_fast_to_stand = false;   ///< At the last ground check.

    /// Adds to `events`, which holds those that the stages reported themselves.
    template <class Struck>
    void conclude(bool has_ground, bool ducked, const Vec3& velocity, const ContactList<Struck>& contacts,
                  Events& events) const {
        if (ducked != was_ducked) events.add(ducked ? Event::duck : Event::unduck);
        if (has_ground && !(is_first_step ? first_floor.has_value() : had_ground)) events.add(Event::land);
        const bool jumped = events.has(Event::jump);
        if (jumped && !first_floor) events.add(Event::jumpbug);
        if (!dry || has_ground) return;
        for (const Contact<Struck>& contact : contacts.all()) {
            if (!is_floor(contact.normal)) continue;
            if (too_fast_to_stand) events.add(Event::rampslide);
            if (!too_fast_to_stand && !jumped && !first_floor && contact.velocity.z < 0) events.add(Event::edgebug);
        }
        if (too_fast_to_stand || jumped) return;
        if (first_floor && !events.has(Event::ducktap) && dot(level(*first_floor), velocity) > 0)
            events.add(Event::slope_bounce);
    }
};

}  // namespace pmsim
