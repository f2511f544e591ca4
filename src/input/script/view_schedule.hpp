#pragma once

#include <array>
#include <memory>

#include "core/transfer.hpp"
#include "input/planner/orders.hpp"
#include "input/script/script.hpp"

namespace pmsim {

/// The `change` and override lines that are under way, which set a frame's view before any strafing.
class ViewSchedule {
public:
    void start(const ChangeLine& change, planner::Orders& orders);
    void start(OverrideLine line);

    /// Sets `orders.view` from `orders.last_view`, and whatever else of `orders` the lines act on.
    void advance(const Bulk& bulk, planner::Orders& orders);

    void transfer(Transfer& state) {
        state(changes_, is_changing_, yaws_.angles, yaws_.left, pitches_.angles, pitches_.left);
    }

private:
    struct Playback {
        std::shared_ptr<const std::vector<float>> angles;
        std::uint32_t left = 0;

        float take() { return (*angles)[angles->size() - left--]; }
    };

    void advance_changes(planner::Orders& orders);

    std::array<ChangeLine, 4> changes_;  ///< By what they change. Their `seconds` run down.
    bool is_changing_ = false;
    Playback yaws_;
    Playback pitches_;
};

}  // namespace pmsim
