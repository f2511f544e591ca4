#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "pmsim/sim/run.hpp"

#include "engines/squad.hpp"
#include "input/frame_clock.hpp"

namespace pmsim {

/// What a segment of `frames` gives, for each lane. It has no `until`, effects, tactics or length of its own.
struct TroopOrders {
    SquadCommand<LaneRow> command;  ///< `play` fills in its pitch, yaw and msec.
    std::optional<LaneRow> pitch;
    std::optional<LaneRow> yaw;
    LaneRow yaw_step{};
    std::array<std::uint64_t, lane_count> frames{};
};

/// Plays simple segments for several runs at once, and for as long as their frames are plain never looks at the runs.
/// Thousands of those do not fit in the processor's cache, and thousands of lanes do.
class Troop {
public:
    /// Nothing if such runs cannot join one, as when something must see each of their rows.
    static std::optional<Troop> for_runs_like(const Run& run);

    /// Does nothing unless its next frame is likely to be plain. Until it leaves, the run is out of date.
    void take_in(std::size_t lane, const Run& run);
    /// Its frame has the motion at once, and the rest after the next one that it plays.
    void hand_back(std::size_t lane, Run& run);
    /// For a run that is about to be replaced.
    void drop(std::size_t lane) { members_ &= ~lane_set_of(lane); }
    [[nodiscard]] LaneSet members() const { return members_; }

    /// Each member plays until a frame is not plain. `orders.frames` is left with those that are still to play.
    void play(TroopOrders& orders);

    [[nodiscard]] const Squad& squad() const { return *squad_; }

private:
    Troop(std::unique_ptr<Squad> squad, const Run& run);

    LaneRow pitch_{};
    LaneRow yaw_{};
    Cloned<Squad> squad_;
    LaneSet members_ = 0;
    double length_ms_;
    std::array<MsecRounder, lane_count> rounders_;
    std::array<std::uint64_t, lane_count> frames_played_{};
};

}  // namespace pmsim
