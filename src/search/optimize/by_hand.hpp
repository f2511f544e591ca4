#pragma once

#include <cstddef>
#include <cstdint>

#include "search/optimize/dice.hpp"
#include "search/optimize/notation.hpp"

// Input in the human style, where a leg holds keys and turns at a steady rate, and never sets the view at once.
namespace pmsim::search {

/// The largest `yaw_step` of a leg.
double most_turn(const Entry& leg);
/// How many of its frames a key is held for at least.
std::uint64_t least_hold(const Entry& leg);

/// Holds those direction keys, with each sign -1, 0 or 1, and no others.
void hold_keys(Steering& steering, int forward, int side, const Palette& palette);

/// Writes out the laps of each short repeat that may be edited, since each may need other turns.
Sketch unrolled(Sketch sketch);

/// Recasts a sketch that has been played as keys and steady turns that go much the same way. `start` is the view in
/// row 0. It may still have faults. `keeps_strafes` is for input that has none.
Sketch by_hand(const Sketch& played, View start, bool keeps_strafes, const Palette& palette);

/// Makes the leg at `index` into strafes to either side of the way that it went, or that it set out on.
void weave(Sketch& sketch, std::size_t index, const Palette& palette, Dice& dice);

/// Whether the entry is a leg of a few frames that does not begin a strafe. Those mostly break the style, and otherwise
/// make a movement that no hand would.
bool is_twitch(const Sketch& sketch, std::size_t index);

}  // namespace pmsim::search
