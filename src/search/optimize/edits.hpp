#pragma once

#include "search/optimize/dice.hpp"
#include "search/optimize/notation.hpp"

namespace pmsim::search {

/// Changes one thing that a leg does, or now and then nothing. What is left can be written down without a warning.
void edit_controls(Entry& leg, const Palette& palette, Dice& dice);

/// Short decimals keep the result readable, and are still finer than a game's grid of yaws.
float short_decimal(double value);

/// Turns the yaw that the leg looks or strafes along, if it names one.
void turn(Steering& steering, double degrees);

enum class Freedom : std::uint8_t { any_length, same_length, only_simplify };

/// Makes one random edit, or a few, among the first `entries_played` entries.
void edit_sketch(Sketch& sketch, std::size_t entries_played, Freedom freedom, const Palette& palette, Dice& dice);

}  // namespace pmsim::search
