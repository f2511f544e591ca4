#pragma once

#include "engines/goldsrc/move/formulas.hpp"
#include "engines/goldsrc/plain/lanes.hpp"

namespace pmsim::goldsrc {

/// How the yaws of the next commands will probably go on. It changes no result.
struct Turning {
    float yaw = 0;  ///< This command's own, not wrapped.
    float step = 0;
};

/// Turns angles into directions, always in the same arithmetic. It remembers each angle's sine and cosine, as most stay
/// the same from step to step.
class Compass {
public:
    template <class A>
    Directions<float> directions(float pitch, float yaw, float roll) {
        const Angle& y = yaw_.turned_to<A>(yaw);
        const Wide<A> cos_yaw = A::rounds_cosine_of_yaw ? y.cos : static_cast<Wide<A>>(y.unrounded_cos);
        return directions_for<A>(pitch_.turned_to<A>(pitch), y.sin, cos_yaw, roll_.turned_to<A>(roll));
    }

    // These two are for `Sse` and a view that does not roll. A wish takes longer to work out than all the rest of a
    // plain frame, but depends on the command alone. So while the view turns steadily, the next ones are worked out
    // with it.

    Wish<float> level_wish(const Aim<float>& aim, const Turning& turning) {
        find(aim, turning);
        return {{ahead_.wish_x[found_], ahead_.wish_y[found_], 0}, ahead_.wish_speed[found_]};
    }

    Directions<float> directions(const Aim<float>& aim, const Turning& turning) {
        find(aim, turning);
        return directions_for<Sse>(pitch_of(aim), ahead_.sin_yaw[found_], ahead_.cos_yaw[found_], {0, 1});
    }

private:
    struct Angle {
        float degrees = 0;
        float sin = 0;
        float cos = 1;
        double unrounded_cos = 1;

        template <class A>
        const Angle& turned_to(float wanted) {
            if (!has_same_bits(wanted, degrees)) {
                const auto exact = A::sin_cos(wanted);
                degrees = wanted;
                sin = narrow(exact.sin);
                cos = narrow(exact.cos);
                if constexpr (!A::rounds_cosine_of_yaw) unrounded_cos = exact.cos;
            }
            return *this;
        }
    };

    SineAndCosine<float> pitch_of(const Aim<float>& aim) {
        const Angle& pitch = pitch_.turned_to<Sse>(aim.pitch);
        return {pitch.sin, pitch.cos};
    }

    void find(const Aim<float>& aim, const Turning& turning) {
        if (has_same_bits(aim.forwardmove, aim_.forwardmove) && has_same_bits(aim.sidemove, aim_.sidemove) &&
            has_same_bits(aim.pitch, aim_.pitch) && has_same_bits(aim.speed_limit, aim_.speed_limit)) {
            for (; found_ < known_; ++found_) {
                if (has_same_bits(aim.yaw, ahead_.yaw[found_])) return;
            }
        }
        aim_ = {aim.forwardmove, aim.sidemove, aim.speed_limit, aim.pitch, aim.yaw};
        found_ = 0;
        if (turning.step != 0 && std::abs(turning.yaw) + lane_count * std::abs(turning.step) < widest_lane_angle &&
            has_same_bits(aim.yaw, wrapped_yaw(turning.yaw))) {
            work_out_many(turning.yaw, turning.step);
        } else {
            work_out_one();
        }
    }

    [[gnu::noinline]] void work_out_many(float yaw, float step) {
        if (lane_kernels().empty()) return work_out_one();
        known_ = lane_count;
        lane_kernels().front().look_ahead(aim_, pitch_of(aim_), yaw, step, ahead_);
    }

    void work_out_one() {
        known_ = 1;
        const Angle& yaw = yaw_.turned_to<Sse>(aim_.yaw);
        const Wish<float> wish = wish_for<Sse>(aim_, pitch_of(aim_), {yaw.sin, yaw.cos});
        put_in_lane<Bearing>({aim_.yaw, yaw.sin, yaw.cos, wish.direction.x, wish.direction.y, wish.speed}, 0, ahead_);
    }

    Angle pitch_;
    Angle yaw_;
    Angle roll_;
    Aim<float> aim_{};  ///< Of the first in `ahead_`. The others differ in the yaw.
    std::uint32_t known_ = 0;
    std::uint32_t found_ = 0;
    Bearing<LaneRow> ahead_{};
};

}  // namespace pmsim::goldsrc
