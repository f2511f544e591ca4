#pragma once

#include "search/explore/scout.hpp"
#include "search/optimize/dice.hpp"

namespace pmsim::search {

/// A direction in the world, in degrees. A yaw of 0 is along +x in every engine, and positive pitch is down.
struct Heading {
    double yaw = 0;
    double pitch = 0;

    static Heading of(const Vec3d& way);
    static Heading any(Dice& dice);
};

/// Draws, from all that the engine and the style allow, some way for the scout to go along `heading` for `frames`.
Move draw_move(const Course& course, Scout& scout, const Heading& heading, std::uint32_t frames, Dice& dice);

enum class Effort : std::uint8_t { rest, walk, strafe };

/// The same for a caller who knows what is wanted. It neither jumps nor ducks unless `buttons` say so.
Move aimed_move(const Course& course, Scout& scout, const Heading& heading, std::uint32_t frames, Effort effort,
                Buttons buttons, Dice& dice);

/// Goes on from the present view with the keys of the last move, which hands may not yet let go of.
Move last_move_with(Scout& scout, Button button);

}  // namespace pmsim::search
