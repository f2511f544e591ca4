#include "search/explore/leaping.hpp"

#include <cmath>

#include "math/arithmetic.hpp"
#include "math/degrees.hpp"
#include "math/functions.hpp"
#include "search/explore/repertoire.hpp"

namespace pmsim::search {
namespace {

class Leap {
public:
    Leap(const Course& course, Outing& outing, const Vec3d& feet, Dice& dice)
        : course_(course), outing_(outing), scout_(outing.scout()), dice_(dice), target_(feet) {}

    void make() {
        outing_.carry_on();
        if (dice_.one_in(2)) get_ready();
        run_up();
        if (scout_.row().on_ground) take_off();
        fly();
        // Coming to a stop leaves a state from which the next leap can go any way.
        if (dice_.one_in(2)) return;
        stop();
        if (dice_.one_in(2)) play_for(1.4, {0, 0}, Effort::rest);
    }

private:
    [[nodiscard]] Vec3d way() const { return level(target_ - scout_.position()); }
    [[nodiscard]] double speed() const { return length(level(scout_.velocity())); }
    [[nodiscard]] std::uint32_t move_frames() const { return course_.frames_in(Hands::least_hold_seconds); }

    void play_for(double seconds, const Heading& heading, Effort effort, Buttons buttons = {}) {
        const std::uint32_t frames = course_.frames_in(seconds);
        outing_.play(aimed_move(course_, scout_, heading, frames, effort, buttons, dice_), frames);
        outing_.carry_on();
    }

    void stop() {
        while (outing_.goes_on() && scout_.row().on_ground && speed() > 80)
            play_for(0.03, Heading::of(level(-scout_.velocity())), Effort::walk);
    }

    /// Backs away, as far as the floor allows.
    void get_ready() {
        stop();
        const Heading back{Heading::of(way()).yaw + 180 + dice_.nudge(180)};
        const std::uint64_t end = outing_.frames() + dice_.below(course_.frames_in(0.7));
        while (outing_.goes_on() && outing_.frames() < end && has_floor_in(0.15)) play_for(0.04, back, Effort::walk);
        if (dice_.one_in(2)) stop();
    }

    [[nodiscard]] bool has_floor_in(double seconds) {
        const Vec3 ahead = scout_.row().origin + level(scout_.row().velocity) * narrow(seconds);
        const Sweep down = scout_.sweep(ahead, ahead - Vec3{0, 0, course_.in_lengths(18)});
        return down.started_solid || down.fraction < 1;
    }

    /// To the edge, or until the target is near.
    void run_up() {
        const auto near = static_cast<double>(32 + dice_.below(200));
        const double notice = course_.frame_seconds * static_cast<double>(dice_.size_up_to(4));
        const double swing = dice_.nudge(60);
        const std::uint64_t end = outing_.frames() + course_.frames_in(1.5);
        const auto goes_on = [&] {
            return outing_.goes_on() && scout_.row().on_ground && outing_.frames() < end && length(way()) > near &&
                   has_floor_in(notice);
        };
        while (goes_on()) {
            const Heading heading{Heading::of(way()).yaw + swing};
            const Move move = aimed_move(course_, scout_, heading, move_frames(), Effort::strafe, {}, dice_);
            for (std::uint32_t i = 0; i < move_frames() && goes_on(); ++i) outing_.play(move, 1);
        }
    }

    void take_off() {
        if (scout_.frames_to_hold() > 0) {
            outing_.play(last_move_with(scout_, Button::jump), scout_.frames_to_hold());
        } else {
            play_for(course_.frame_seconds, Heading::of(way()), Effort::strafe, {Button::jump});
        }
    }

    /// Whether the player would come down beyond the target.
    [[nodiscard]] bool overshoots() {
        const double gravity = -course_.in_units(scout_.gravity()).z;
        const double rise = scout_.velocity().z;
        const double square = rise * rise + 2 * gravity * (scout_.feet().z - target_.z);
        return gravity > 0 && square > 0 && speed() * (rise + std::sqrt(square)) / gravity > length(way()) + 24;
    }

    void fly() {
        const Buttons tuck = dice_.one_in(5) ? Buttons{} : Buttons{Button::duck};
        const bool brakes = dice_.one_in(2);
        while (outing_.goes_on() && scout_.support() != Support::ground && scout_.support() < Support::water) {
            const bool slows = brakes && speed() > 60 && overshoots();
            play_for(slows ? 0.02 : 0.06, Heading::of(slows ? level(-scout_.velocity()) : way()),
                     slows ? Effort::walk : Effort::strafe, tuck);
            if (scout_.feet().z < target_.z - 64 && scout_.velocity().z < 0) return;
        }
    }

    const Course& course_;
    Outing& outing_;
    Scout& scout_;
    Dice& dice_;
    Vec3d target_;
};

}  // namespace

std::optional<Vec3d> find_prospect(const Course& course, Scout& scout, const Archive& archive, Dice& dice) {
    constexpr int probes = 4;
    const Vec3 origin = scout.row().origin;
    const float height = course.in_lengths(dice.one_in(2) ? 66 : static_cast<double>(dice.below(66)));
    const Vec3 above = scout.sweep(origin, origin + Vec3{0, 0, height}).end;
    for (int i = 0; i < probes; ++i) {
        const math::SinCos way = math::sin_cos(static_cast<double>(dice.below(3600)) * (radians_a_degree / 10));
        const double reach = course.in_lengths(static_cast<double>(32 + dice.below(320)));
        const Vec3 over = scout.sweep(above, above + narrow(Vec3d{way.cos, way.sin, 0} * reach)).end;
        const Sweep down = scout.sweep(over, over - Vec3{0, 0, course.in_lengths(256)});
        if (down.started_solid || down.fraction == 1 || down.normal.z < 0.7F) continue;
        const Vec3d feet = course.in_units(down.end + Vec3{0, 0, scout.body().mins.z});
        if (!archive.has_stood_at(feet)) return feet;
    }
    return std::nullopt;
}

void leap_at(const Course& course, Outing& outing, const Vec3d& feet, Dice& dice) {
    Leap(course, outing, feet, dice).make();
}

}  // namespace pmsim::search
