#include <array>
#include <cmath>
#include <numbers>

#include "math/arithmetic.hpp"
#include "math/functions.hpp"
#include "search/optimize/by_hand.hpp"
#include "search/optimize/edits.hpp"

namespace pmsim::search {
namespace {

float short_yaw(double degrees) { return short_decimal(std::remainder(degrees, 360)); }

class ControlEditor {
public:
    ControlEditor(Entry& leg, const Palette& palette, Dice& dice)
        : leg_(leg), controls_(leg.steering), palette_(palette), dice_(dice) {}

    void edit() {
        const std::uint64_t planned = palette_.planning == Planning::none ? 0 : 1;
        const std::uint64_t steered = controls_.strafe ? 0 : 1;
        const std::uint64_t aloft = leg_.passage.swims_or_climbs ? 1 : 0;
        const std::uint64_t ducks = palette_.planning == Planning::full ? 1 : 0;
        const auto perfect = std::to_array<Row>({
            {12, &ControlEditor::change_aim},
            {4 * planned, &ControlEditor::change_strafing},
            {4 * planned, &ControlEditor::change_takeoff},
            {ducks, &ControlEditor::toggle_auto_duck},
            {2, &ControlEditor::toggle_button},
            {1 + 2 * steered, &ControlEditor::change_keys},
            {palette_.has_yaw_step ? 4 * steered : 0, &ControlEditor::change_yaw_step},
            {1 + 4 * aloft, &ControlEditor::change_vertical},
            {8 * aloft, &ControlEditor::change_stance},
        });
        const auto human = std::to_array<Row>({
            {12, &ControlEditor::turn_by_hand},
            {4, &ControlEditor::press_by_hand},
            {2 * planned, &ControlEditor::change_takeoff},
            {ducks, &ControlEditor::toggle_auto_duck},
            {3, &ControlEditor::toggle_button},
            {4 * aloft, &ControlEditor::tilt_by_hand},
        });
        (this->*(palette_.is_human ? dice_.pick_weighted(human) : dice_.pick_weighted(perfect)).edit)();
        const bool gains_speed = controls_.strafe && controls_.strafe->type == Strafe::Type::max_accel;
        if (!gains_speed) controls_.actions[AutoAction::lgagst].reset();
    }

private:
    struct Row {
        std::uint64_t weight;
        void (ControlEditor::*edit)();
    };

    [[nodiscard]] double course() const { return leg_.passage.course(); }

    void change_aim() {
        if (!controls_.strafe) {
            controls_.yaw = controls_.yaw.value_or(leg_.passage.view.yaw - controls_.yaw_step);
            turn(controls_, dice_.nudge(dice_.one_in(8) ? 180 : 90));
            return;
        }
        Strafe& strafe = *controls_.strafe;
        if (strafe.type == Strafe::Type::const_yaw_speed) {
            strafe.yaw_speed = short_decimal(std::abs(strafe.yaw_speed + dice_.nudge(200)));
        } else if (strafe.dir == Strafe::Dir::yaw) {
            turn(controls_, dice_.nudge(90));
        } else if (strafe.dir == Strafe::Dir::point) {
            for (float& coordinate : strafe.point) coordinate = short_decimal(coordinate + dice_.nudge(256));
        } else if (strafe.dir >= Strafe::Dir::left_right && !dice_.one_in(3)) {
            strafe.frames_per_side = static_cast<std::uint32_t>(dice_.size_up_to(64));
        } else {
            change_strafing();
        }
    }

    void change_strafing() {
        using enum Strafe::Dir;
        Strafe strafe{.dir = dice_.pick(std::array{yaw, yaw, yaw, yaw, yaw, left, left, right, right, best})};
        if (dice_.one_in(4)) strafe.type = static_cast<Strafe::Type>(1 + dice_.below(3));
        if (strafe.dir == yaw) {
            const bool has_yaw = controls_.strafe && controls_.strafe->dir == yaw;
            strafe.yaw = has_yaw ? controls_.strafe->yaw : short_yaw(course() + dice_.nudge(45));
        }
        // The planner stands aside in deep water, where the keys held until now still count.
        controls_.strafe = strafe;
        controls_.yaw.reset();
        controls_.yaw_step = 0;
    }

    void change_takeoff() {
        AutoActions& actions = controls_.actions;
        for (const AutoAction action : {AutoAction::lgagst, AutoAction::jump, AutoAction::ducktap})
            actions[action].reset();
        if (dice_.one_in(4)) return;
        const bool is_full = palette_.planning == Planning::full;
        if (is_full && dice_.one_in(3)) {
            actions[AutoAction::ducktap] = AutoUse{.is_variant = palette_.has_instant_ducktap};
        } else {
            actions[AutoAction::jump] = AutoUse{};
        }
        if (is_full && dice_.one_in(2)) actions[AutoAction::lgagst] = AutoUse{};
        controls_.buttons.remove(Button::jump);
    }

    void toggle_auto_duck() {
        using enum AutoAction;
        std::optional<AutoUse>& use =
            controls_
                .actions[dice_.pick(std::array{jumpbug, duck_before_collision, duck_before_ground, duck_when_jump})];
        use = use ? std::nullopt : std::optional(AutoUse{});
    }

    void toggle_button() {
        const Button button = dice_.one_in(2) ? Button::jump : dice_.pick(palette_.buttons);
        controls_.buttons.set(button, !controls_.buttons.has(button));
    }

    void change_keys() {
        const int forward = dice_.pick(std::array{1, 1, 1, 0, 0, -1});
        const int side = dice_.pick(std::array{1, 0, -1});
        hold_keys(controls_, forward, side, palette_);
        if (!controls_.strafe && dice_.one_in(2)) return;
        // Look so that the new keys push the way that the player was going.
        controls_.strafe.reset();
        controls_.yaw = short_yaw(course() + math::atan2(side, forward) * (180 / std::numbers::pi));
    }

    /// On a ladder or in water the keys, yaw and pitch act together, and changing just one seldom helps.
    void change_stance() {
        change_keys();
        controls_.strafe.reset();
        controls_.actions = {};
        controls_.yaw = short_yaw(course() + 45 * (static_cast<double>(dice_.below(8)) - 4));
        controls_.pitch = dice_.pick(std::array{-89.0F, -89.0F, -45.0F, 0.0F, 89.0F});
    }

    void change_yaw_step() {
        const double most = std::min(8.0, 360 / static_cast<double>(leg_.count));
        controls_.yaw_step = dice_.one_in(8) ? 0 : short_decimal(controls_.yaw_step + dice_.nudge(most));
    }

    void change_vertical() {
        if (dice_.one_in(5)) {
            controls_.upmove = controls_.upmove != 0 ? 0 : dice_.pick(std::array{1.0F, -1.0F}) * palette_.full_move;
            return;
        }
        const double pitch = controls_.pitch.value_or(leg_.passage.view.pitch) + dice_.nudge(360);
        controls_.pitch = short_decimal(std::clamp(pitch, -89.0, 89.0));
    }

    void turn_by_hand() {
        const double most = most_turn(leg_);
        controls_.strafe.reset();
        controls_.yaw_step =
            dice_.one_in(16) ? 0 : short_decimal(std::clamp(controls_.yaw_step + dice_.nudge(most), -most, most));
    }

    void press_by_hand() {
        const int forward = dice_.pick(std::array{1, 1, 1, 0, 0, 0, -1});
        // Mostly the key on the inside of the turn, which is what gains speed.
        const int side = controls_.yaw_step == 0 || dice_.one_in(3) ? dice_.pick(std::array{1, 0, -1})
                                                                    : (controls_.yaw_step > 0 ? -1 : 1);
        controls_.strafe.reset();
        hold_keys(controls_, forward, side, palette_);
    }

    void tilt_by_hand() {
        const double pitch = controls_.pitch.value_or(leg_.passage.view.pitch) + dice_.nudge(most_turn(leg_));
        controls_.pitch = short_decimal(std::clamp(pitch, -89.0, 89.0));
    }

    const Entry& leg_;
    Steering& controls_;
    const Palette& palette_;
    Dice& dice_;
};

}  // namespace

float short_decimal(double value) { return narrow(std::round(value * 1000) / 1000 + 0.0); }

void edit_controls(Entry& leg, const Palette& palette, Dice& dice) { ControlEditor(leg, palette, dice).edit(); }

void turn(Steering& steering, double degrees) {
    if (steering.yaw) steering.yaw = short_yaw(*steering.yaw + degrees);
    if (steering.strafe && steering.strafe->dir == Strafe::Dir::yaw)
        steering.strafe->yaw = short_yaw(steering.strafe->yaw + degrees);
}

}  // namespace pmsim::search
