#pragma once

#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include "pmsim/core/frame.hpp"

namespace pmsim::test {

/// By the definition, and apart from the search's own check.
inline testing::AssertionResult is_by_hand(const std::vector<Frame>& rows, float full_move) {
    for (float Frame::* move : {&Frame::forwardmove, &Frame::sidemove}) {
        std::size_t since = 1;
        for (std::size_t i = 1; i < rows.size(); ++i) {
            const float size = std::abs(rows[i].*move);
            if (full_move > 0 && size != 0 && size != full_move)
                return testing::AssertionFailure() << "a part of a key at " << i;
            if (rows[i].*move == rows[since].*move) continue;
            if (rows[i - 1].time - rows[since - 1].time < 0.0799)
                return testing::AssertionFailure() << "a short press at " << i;
            since = i;
        }
    }
    for (std::size_t i = 2; i < rows.size(); ++i) {
        const double turn = std::abs(std::remainder(rows[i].view.yaw - rows[i - 1].view.yaw, 360));
        if (rows[i].msec == 0 || turn > 720 * (rows[i].time - rows[i - 1].time))
            return testing::AssertionFailure() << "too quick at " << i;
    }
    return testing::AssertionSuccess();
}

}  // namespace pmsim::test
