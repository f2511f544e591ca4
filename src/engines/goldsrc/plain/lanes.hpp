#pragma once

#include <string_view>
#include <vector>

#include "engines/goldsrc/move/formulas.hpp"
#include "engines/goldsrc/plain/numbers.hpp"

// The work that is done in vector lanes, with the best instructions that the processor has.
namespace pmsim::goldsrc {

/// Beyond about this many degrees `math::sin_cos` needs an `fmod`, which the lanes lack.
inline constexpr float widest_lane_angle = 1e7;

/// A yaw, and what follows from it.
template <class N>
struct Bearing {
    N yaw;
    N sin_yaw;
    N cos_yaw;
    N wish_x;
    N wish_y;
    N wish_speed;
};

/// What a squad keeps of each player's frames, besides the motion.
template <class N>
struct ViewAndTime {
    N pitch{};
    N yaw{};
    N sin_pitch{};
    N cos_pitch{};
    N msec{};  ///< Since the player was taken in.
};

struct SquadState {
    Terms<LaneRow> terms;
    Motion<LaneRow> motion;
    ViewAndTime<LaneRow> view_and_time;
    // In the last step.
    LaneSet jumped = 0;
    LaneSet capped = 0;
    LaneSet landed = 0;
};

/// That work, compiled for one instruction set.
struct LaneKernels {
    std::string_view instructions;
    /// For one aim with each of a run of yaws.
    void (*look_ahead)(const Aim<float>& aim, const SineAndCosine<float>& pitch, float yaw, float yaw_step,
                       Bearing<LaneRow>& bearings);
    /// As `Squad::step`.
    LaneSet (*step)(const Rules& rules, const SquadCommand<LaneRow>& commands, LaneSet tried, SquadState& squad);
};

/// Those that this processor can run, the fastest first. All give the same bits. A build without Highway has none.
const std::vector<LaneKernels>& lane_kernels();

}  // namespace pmsim::goldsrc
