#include "sim/troop.hpp"

#include "input/controls.hpp"

namespace pmsim {

std::optional<Troop> Troop::for_runs_like(const Run& run) {
    if (run.stop_ || run.has_stopped_ || run.frame_.details || run.controls_->watches_rows()) return std::nullopt;
    std::unique_ptr<Squad> squad = run.engine_->make_squad();
    if (!squad) return std::nullopt;
    return Troop(std::move(squad), run);
}

Troop::Troop(std::unique_ptr<Squad> squad, const Run& run)
    : squad_(std::move(squad)), length_ms_(run.controls_->frame_length({})) {}

void Troop::take_in(std::size_t lane, const Run& run) {
    if (!squad_->take_in(lane, *run.engine_)) return;
    members_ |= lane_set_of(lane);
    pitch_[lane] = run.controls_->view().pitch;
    yaw_[lane] = run.controls_->view().yaw;
    rounders_[lane] = run.controls_->rounder();
    frames_played_[lane] = 0;
}

void Troop::hand_back(std::size_t lane, Run& run) {
    drop(lane);
    squad_->hand_back(lane, *run.engine_);
    run.engine_->describe_start(run.frame_);
    run.controls_->view() = {pitch_[lane], yaw_[lane]};
    run.controls_->rounder() = rounders_[lane];
    if (frames_played_[lane] == 0) return;
    run.frame_.number += frames_played_[lane];
    run.clock_.advance(length_ms_, static_cast<double>(frames_played_[lane]));
}

void Troop::play(TroopOrders& orders) {
    if (orders.pitch) pitch_ = *orders.pitch;
    if (orders.yaw) yaw_ = *orders.yaw;
    SquadCommand<LaneRow>& command = orders.command;
    command.pitch = pitch_;
    LaneSet going = 0;
    for_each_lane(members_, [&](std::size_t lane) { going |= orders.frames[lane] > 0 ? lane_set_of(lane) : 0; });
    while (going != 0) {
        // This is all that `Controls::make_command` would do for such a segment.
        std::array<MsecRounder, lane_count> rounders = rounders_;
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            command.yaw[lane] = yaw_[lane] + orders.yaw_step[lane];
            command.msec[lane] = static_cast<float>(rounders[lane].next(length_ms_));
        }
        going = squad_->step(command, going);
        for_each_lane(going, [&](std::size_t lane) {
            yaw_[lane] = command.yaw[lane];
            rounders_[lane] = rounders[lane];
            ++frames_played_[lane];
            if (--orders.frames[lane] == 0) going &= ~lane_set_of(lane);
        });
    }
}

}  // namespace pmsim
