#include "search/explore/repertoire.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "math/arithmetic.hpp"
#include "math/degrees.hpp"
#include "math/functions.hpp"
#include "world/world.hpp"

namespace pmsim::search {
namespace {

float rounded_yaw(double degrees, double steps_in_a_degree) {
    return narrow(std::round(std::remainder(degrees, 360) * steps_in_a_degree) / steps_in_a_degree + 0.0);
}

class MoveDrawer {
public:
    MoveDrawer(const Course& course, Scout& scout, const Heading& heading, std::uint32_t frames, Dice& dice)
        : course_(course),
          engine_(*course.scenario.engine),
          planning_(planning_in(engine_)),
          scout_(scout),
          heading_(heading),
          frames_(frames),
          dice_(dice),
          view_(scout.view()) {}

    Move draw() && {
        const Support support = scout_.support();
        choose_stance();
        if (!scout_.last_move() && scout_.frames_to_hold() > 0) {
            keep_keys_of_own_input();
        } else if (const std::optional<Vec3> thing = scout_.map().something_to_use(scout_.row(), dice_.below(64));
                   thing && dice_.one_in(5)) {
            use(*thing);
        } else if (support == Support::ladder && !dice_.one_in(8)) {
            climb();
        } else if (support == Support::water && !dice_.one_in(8)) {
            swim();
        } else if (dice_.one_in(40)) {
            // A jump with no keys, looking back, is the fastest in Half-Life 2.
            look_along(heading_.yaw + 180);
        } else {
            const std::uint64_t roll = dice_.below(40);
            make(roll == 0 ? Effort::rest : (roll < 5 ? Effort::walk : Effort::strafe));
            if (move_.manner == Move::Manner::strafe) vary_strafe();
        }
        return move_;
    }

    Move aim(Effort effort, Buttons buttons) && {
        move_.buttons = buttons;
        move_.buttons.set(engine_.keys.sprint, can_sprint() && effort != Effort::rest);
        make(effort);
        return move_;
    }

private:
    [[nodiscard]] bool can_sprint() const {
        return engine_.buttons.has(engine_.keys.sprint) && !engine_.keys.sprint_slows;
    }

    void make(Effort effort) {
        if (effort == Effort::rest) {
            move_.yaw = rounded_yaw(view_.yaw, course_.is_human ? 100 : 1);
        } else if (effort == Effort::walk) {
            walk();
        } else if (planning_ == Planning::none || course_.is_human) {
            strafe_by_hand();
        } else {
            move_.manner = Move::Manner::strafe;
            move_.yaw = rounded_yaw(heading_.yaw, 1);
            // The planner stands aside in deep water.
            if (scout_.row().water_level > 0) move_.forward = 1;
        }
    }

    /// Whether to jump and to duck. It is often the last move's, since hopping pays only if it is kept up.
    void choose_stance() {
        if (const std::optional<Move>& last = scout_.last_move(); last && dice_.one_in(2)) {
            move_.actions = last->actions;
            move_.actions.remove(AutoAction::lgagst);
            move_.has_instant_ducktap = last->has_instant_ducktap;
            move_.buttons = last->buttons;
            move_.buttons.remove(Button::use);
            if (planning_ == Planning::none || dice_.one_in(2)) move_.buttons.remove(Button::jump);
            return;
        }
        choose_takeoff();
        const bool is_low = scout_.row().duck_state == DuckState::ducked;
        if (is_low && scout_.support() == Support::water ? !dice_.one_in(4) : dice_.one_in(is_low ? 2 : 5)) {
            move_.buttons.add(Button::duck);
        } else if (planning_ == Planning::full && dice_.one_in(4)) {
            move_.actions.add(dice_.one_in(3) ? AutoAction::duck_before_ground : AutoAction::duck_before_collision);
        }
        if (can_sprint() && !dice_.one_in(6)) move_.buttons.add(engine_.keys.sprint);
        if (engine_.buttons.has(Button::prone) && dice_.one_in(16)) move_.buttons.add(Button::prone);
        // Where no map answers the use key, it may be what takes hold of a ladder.
        const bool grabs_ladders = engine_.buttons.has(Button::use) && !engine_.has(Feature::live_maps) &&
                                   !course_.scenario.setup.world->ladders.empty();
        if (grabs_ladders && scout_.support() != Support::ladder && dice_.one_in(3)) move_.buttons.add(Button::use);
    }

    void choose_takeoff() {
        const std::uint64_t roll = dice_.below(20);
        if (roll < 6) return;
        if (planning_ == Planning::none) {
            move_.buttons.set(Button::jump, roll < 13);
        } else if (roll == 6) {
            move_.buttons.add(Button::jump);
        } else if (planning_ == Planning::full && roll < 12) {
            move_.actions.add(AutoAction::ducktap);
            move_.has_instant_ducktap = course_.allows_instant_frames;
        } else {
            move_.actions.add(AutoAction::jump);
            if (planning_ == Planning::full && roll == 12) move_.actions.add(AutoAction::jumpbug);
        }
    }

    void keep_keys_of_own_input() {
        move_.forward = static_cast<std::int8_t>(sign_of(scout_.row().forwardmove));
        move_.right = static_cast<std::int8_t>(sign_of(scout_.row().sidemove));
        look_along(heading_.yaw - key_angle());
    }

    void vary_strafe() {
        if (dice_.one_in(12)) move_.manner = Move::Manner::swerve;
        const bool takes_off = move_.actions.has(AutoAction::jump) || move_.actions.has(AutoAction::ducktap);
        if (planning_ == Planning::full && move_.manner == Move::Manner::strafe && takes_off &&
            scout_.row().on_ground && dice_.one_in(3))
            move_.actions.add(AutoAction::lgagst);
    }

    void walk() {
        move_.forward = 1;
        if (course_.is_human) hold_keys_toward(heading_.yaw);
        look_along(heading_.yaw - key_angle());
    }

    /// Holds the key on the inside of a turn toward the heading, and turns at about the rate that gains the most.
    void strafe_by_hand() {
        const Vec3d velocity = level(scout_.velocity());
        const double speed = length(velocity);
        if (speed < 100 || dice_.one_in(planning_ == Planning::none ? 2 : 12)) return walk();
        const double course = Heading::of(velocity).yaw;
        const double side = std::remainder(heading_.yaw - course, 360) > 0 ? 1 : -1;
        move_.right = static_cast<std::int8_t>(-side);
        const bool is_diagonal = (scout_.row().on_ground || planning_ == Planning::none) && !dice_.one_in(4);
        move_.forward = is_diagonal ? 1 : 0;
        const double best_step = std::min(course_.frame_seconds * 100, 1.0) * 30 / speed / radians_a_degree;
        const double step = side * best_step * dice_.pick(std::array{1.0, 1.0, 1.0, 0.75, 0.5, 0.25, 1.3});
        const double lead = is_diagonal ? side * dice_.nudge(40) : 0;
        set_view(course + lead, step);
    }

    void swim() {
        move_.actions = {};
        move_.forward = 1;
        move_.buttons.set(Button::jump, heading_.pitch < 0 && dice_.one_in(2));
        if (course_.is_human) hold_keys_toward(heading_.yaw);
        if (course_.is_human || dice_.one_in(6)) move_.up = static_cast<std::int8_t>(rise_toward_heading());
        tilt(dice_.one_in(8) ? 0 : heading_.pitch);
        look_along(heading_.yaw - key_angle());
    }

    [[nodiscard]] int rise_toward_heading() {
        if (std::abs(heading_.pitch - view_.pitch) < static_cast<double>(dice_.below(45))) return 0;
        return heading_.pitch < view_.pitch ? 1 : -1;
    }

    /// The keys, the yaw and the pitch act together, and the fastest way up faces along the wall.
    void climb() {
        move_.actions = {};
        move_.buttons.set(Button::jump, dice_.one_in(16));
        move_.buttons.set(Button::duck, dice_.one_in(16));
        move_.forward = dice_.one_in(12) ? -1 : 1;
        move_.right = dice_.pick(std::array<std::int8_t, 3>{-1, 0, 1});
        tilt(heading_.pitch > 0 && !dice_.one_in(4) ? 89
                                                    : dice_.pick(std::array{-89, -89, -89, -89, -89, -89, -45, 0}));
        const double eighths = std::round((widen(view_.yaw) - engine_.map_yaw) / 45);
        const double square = 45 * (eighths + dice_.pick(std::array{0, 0, 0, 1, -1, 2, -2, 2, -2, 4}));
        look_along(dice_.one_in(4) ? heading_.yaw : square);
    }

    void use(const Vec3& thing) {
        heading_ = Heading::of(widen(thing - scout_.row().origin));
        move_.buttons.add(Button::use);
        move_.forward = dice_.pick(std::array<std::int8_t, 3>{-1, 0, 1});
        tilt(heading_.pitch);
        look_along(heading_.yaw);
    }

    /// From the view to a heading's yaw, the short way round.
    [[nodiscard]] double turn_to(double yaw) const {
        return std::remainder(yaw + engine_.map_yaw - widen(view_.yaw), 360);
    }

    /// Anticlockwise from the view to the way that the keys push.
    [[nodiscard]] double key_angle() const {
        return move_.right == 0 && move_.forward >= 0 ? 0 : math::atan2(-move_.right, move_.forward) / radians_a_degree;
    }

    /// Those that leave no more of a turn than hands have time for.
    void hold_keys_toward(double yaw) {
        const double turn = turn_to(yaw);
        const double left_over = std::abs(turn) - most_turn() * std::min(frames_, course_.frames_in(0.1));
        const auto eighths = static_cast<int>(std::ceil(std::max(left_over, 0.0) / 45));
        move_.forward = static_cast<std::int8_t>(eighths < 2 ? 1 : (eighths == 2 ? 0 : -1));
        move_.right = static_cast<std::int8_t>(eighths % 4 == 0 ? 0 : (turn > 0 ? -1 : 1));
    }

    /// In one frame. Hands share it between the yaw and the pitch, and leave room for a game's grid of angles.
    [[nodiscard]] double most_turn() const {
        const double whole = 0.97 * Hands::most_degrees_a_second * course_.frame_seconds;
        return course_.is_human ? (move_.pitch ? 0.7 * whole : whole) : 360;
    }

    void tilt(double pitch) {
        const auto wanted = static_cast<std::int8_t>(std::clamp(std::round(pitch), -89.0, 89.0));
        move_.pitch = wanted;
        if (course_.is_human) {
            const double now = std::remainder(widen(view_.pitch), 360);
            const double low = std::max(std::ceil(now - most_turn()), -127.0);
            const double high = std::min(std::floor(now + most_turn()), 127.0);
            move_.pitch = low <= high ? std::optional(static_cast<std::int8_t>(std::clamp<double>(wanted, low, high)))
                                      : std::nullopt;
        }
        if (move_.pitch == view_.pitch) move_.pitch.reset();
    }

    void look_along(double yaw) {
        const double turn = turn_to(yaw);
        const double rest = turn - std::clamp(turn, -most_turn(), most_turn());
        set_view(yaw, frames_ > 1 ? rest / (frames_ - 1) : 0);
    }

    /// Looks along `first`, or as near as hands can get, and then turns by `step` a frame.
    void set_view(double first, double step) {
        const double most = most_turn();
        const double turn = turn_to(first);
        // A script turns only while it holds a key.
        const bool has_key = move_.forward != 0 || move_.right != 0;
        move_.yaw_step = has_key ? rounded_yaw(std::clamp(step, -most, most), 100) : 0;
        move_.yaw = rounded_yaw(widen(view_.yaw) + std::clamp(turn, -most, most) - widen(move_.yaw_step),
                                course_.is_human ? 100 : 1);
    }

    const Course& course_;
    const EngineInfo& engine_;
    Planning planning_;
    Scout& scout_;
    Heading heading_;
    std::uint32_t frames_;
    Dice& dice_;
    View view_;
    Move move_;
};

}  // namespace

Heading Heading::of(const Vec3d& way) {
    return {math::atan2(way.y, way.x) / radians_a_degree,
            way.z == 0 ? 0 : math::atan2(-way.z, length(level(way))) / radians_a_degree};
}

Heading Heading::any(Dice& dice) {
    return {static_cast<double>(dice.below(360)), static_cast<double>(dice.below(179)) - 89};
}

Move aimed_move(const Course& course, Scout& scout, const Heading& heading, std::uint32_t frames, Effort effort,
                Buttons buttons, Dice& dice) {
    return MoveDrawer(course, scout, heading, frames, dice).aim(effort, buttons);
}

Move last_move_with(Scout& scout, Button button) {
    Move move = scout.last_move().value_or(Move{});
    move.yaw = rounded_yaw(scout.view().yaw, 100);
    move.pitch.reset();
    move.buttons.add(button);
    return move;
}

Move draw_move(const Course& course, Scout& scout, const Heading& heading, std::uint32_t frames, Dice& dice) {
    return MoveDrawer(course, scout, heading, frames, dice).draw();
}

}  // namespace pmsim::search
