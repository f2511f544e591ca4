#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "pmsim/core/error.hpp"
#include "pmsim/sim/run.hpp"

#include "engines/squad.hpp"

namespace pmsim {

/// Plays the inputs of several runs side by side, with their plain frames in the lanes of one `Squad`. Each run gives
/// the rows that it would give alone. Only its `frame()` may be asked for, since its engine may be out of date.
class Convoy {
public:
    /// Whether it can join one, and is small enough for a whole convoy of its like to be held at once.
    static bool suits(const Scenario& scenario);
    /// For one who gathers scenarios, and asks after each: whether to wait for another before playing them.
    static bool has_room_after(std::span<const Scenario> scenarios);
    /// For scenarios that were gathered in that way.
    static bool is_worth_forming(std::span<const Scenario> scenarios);

    /// Puts it in the next lane. All must be of one engine, and of scenarios that suit.
    void add(Run& run, const Scenario& scenario);

    /// As `Run::advance`, for each of `going`. Returns those that have a new row.
    LaneSet advance(LaneSet going);
    /// What a run threw, and so ended with.
    [[nodiscard]] const std::optional<Error>& fault(std::size_t lane) const { return faults_[lane]; }

private:
    /// Runs whose commands are bound to be the same take them from a run that only makes them.
    struct Leader {
        Run run;
        const InputPlan* input;
        Timing timing;
    };

    /// Returns those that have one.
    LaneSet make_commands(LaneSet going);
    [[nodiscard]] const Command& command_of(std::size_t lane) const {
        return has_lane(followers_, lane) ? leader_->run.command_ : runs_[lane]->command_;
    }
    LaneSet play_in_squad(LaneSet tried);
    void play_alone(std::size_t lane);
    /// False if the work throws an `Error`, which is then the run's fault.
    template <class Work>
    bool succeeds(std::size_t lane, Work work);

    SquadCommand<LaneRow> commands_;
    std::unique_ptr<Squad> squad_;
    std::optional<Leader> leader_;
    std::size_t size_ = 0;
    LaneSet followers_ = 0;
    LaneSet in_squad_ = 0;
    std::array<Run*, lane_count> runs_{};
    std::array<Frame*, lane_count> rows_{};
    std::array<std::optional<Error>, lane_count> faults_;
};

}  // namespace pmsim
