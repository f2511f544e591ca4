#pragma once

#include <array>
#include <string_view>

#include "engines/goldsrc/plain/lanes.hpp"

namespace pmsim::goldsrc {

class GoldSrcSquad final : public Squad {
public:
    GoldSrcSquad(const Rules& rules, const LaneKernels& kernels) : rules_(rules), kernels_(kernels) {}

    [[nodiscard]] std::unique_ptr<Squad> clone() const override { return std::make_unique<GoldSrcSquad>(*this); }
    bool take_in(std::size_t lane, const Engine& player) override;
    void hand_back(std::size_t lane, Engine& player) const override;
    LaneSet step(const SquadCommand<LaneRow>& commands, LaneSet tried) override;
    void describe(LaneSet lanes, std::span<Frame* const> rows) const override;
    [[nodiscard]] const Vector3<LaneRow>& origins() const override { return state_.motion.origin; }
    [[nodiscard]] const Vector3<LaneRow>& velocities() const override { return state_.motion.velocity; }

private:
    SquadState state_{};
    Rules rules_;
    LaneKernels kernels_;
    std::array<std::string_view, lane_count> floor_names_;
};

}  // namespace pmsim::goldsrc
