#pragma once

#include <string>

#include "engines/source/outputs/outputs.hpp"
#include "engines/spent_triggers.hpp"

namespace pmsim::source {

struct Move;

/// A world's triggers, with all that they remember in one run.
class Triggers {
public:
    Triggers(const World& world, const std::string& player_name)
        : spent_(world), outputs_(world.wiring.get(), player_name) {}

    /// The stage after the move. `box` is the one that the player had when the tick began.
    void touch(Move& move, const Box& box);

    void transfer(Transfer& state) { state(spent_, outputs_); }

private:
    SpentTriggers spent_;
    Outputs outputs_;
};

}  // namespace pmsim::source
