#include "core/transfer.hpp"
#include "engines/source/engine.hpp"
#include "input/planner/allowances.hpp"
#include "input/planner/pilot.hpp"
#include "input/planner/strafe_keys.hpp"

namespace pmsim::planner {
namespace {

/// Runs the stages that come before the jump. They leave in `move.forwardmove` what a full move is worth.
void begin_tick(source::Move& move) {
    source::Player& player = move.player;
    ++player.ticks;
    source::hand_over_base_velocity(move);
    if (move.game.set_pace != nullptr) move.game.set_pace(move);
    move.forwardmove = move.speed_limit;
    move.game.run_timers(move);
    source::find_ground(move);
    move.game.duck(move);
    source::check_water(move);
}

Motion motion_after_friction(source::Move& move, float yaw) {
    source::Player& player = move.player;
    const bool on_ground = static_cast<bool>(player.ground);
    const double old_square = level_dot(player.velocity, player.velocity);
    player.velocity.z = 0;
    if (on_ground) move.game.brake(move);
    source::clamp_velocity(move);
    const float wish_speed = move.forwardmove;
    const float rate = on_ground ? move.cvars.accelerate : move.cvars.airaccelerate * player.surface_friction;
    const double gain = rate * wish_speed * move.seconds;
    return {.velocity = player.velocity,
            .speed = level_speed(player.velocity),
            .heading = is_at_rest(player.velocity) ? radians(yaw) : heading_of(player.velocity),
            .on_ground = on_ground,
            .limit = on_ground ? wish_speed : std::min(wish_speed, source::air_wish_limit),
            .gain = gain,
            .steady_gain = gain,
            .old_square = old_square};
}

/// For a jump whose level velocity comes from the keys and the view: one along `course`, with or without `forward`.
struct JumpPlan {
    double course;
    bool holds_forward;
};

void send(const JumpPlan& plan, float full_move, Command& command) {
    command.view.yaw = narrow(degrees(wrapped(plan.course)));
    command.forwardmove = plan.holds_forward ? full_move : 0;
    command.sidemove = 0;
    replace_direction_keys(command.buttons, plan.holds_forward ? Buttons{Button::forward} : Buttons{});
}

Vec3 velocity_after(const JumpPlan& plan, source::SourceEngine& engine, Command command) {
    send(plan, 0, command);
    source::Player player = engine.player();
    source::Move move = source::begin_move(player, engine.context(), command, nullptr);
    begin_tick(move);
    if (!plan.holds_forward) move.forwardmove = 0;
    move.game.jump(move);
    return player.velocity;
}

/// It looks where the player is going or is meant to go, and so never finds back hopping by itself.
JumpPlan best_jump(const Strafe& strafe, source::SourceEngine& engine, const Command& command) {
    const source::Player& player = engine.player();
    const double heading = is_at_rest(player.velocity) ? radians(command.view.yaw) : heading_of(player.velocity);
    const double target = has_target(strafe) ? target_direction(strafe, player.origin).value_or(heading) : heading;
    const math::SinCos aim = math::sin_cos(target);
    const auto merit = [&](const JumpPlan& plan) {
        const Vec3 velocity = velocity_after(plan, engine, command);
        if (strafe.type == Strafe::Type::max_accel) return widen(velocity.x) * aim.cos + widen(velocity.y) * aim.sin;
        if (strafe.type == Strafe::Type::max_decel) return -level_speed(velocity);
        return -std::abs(level_speed(velocity) - level_speed(player.velocity));
    };
    return std::ranges::max(
        std::array<JumpPlan, 4>{{{target, true}, {heading, true}, {target, false}, {heading, false}}}, {}, merit);
}

/// No tool's bits are at stake in Source, so this takes the best angle exactly, with no grid.
class SourcePilot final : public Pilot {
public:
    [[nodiscard]] std::unique_ptr<Pilot> clone() const override { return std::make_unique<SourcePilot>(*this); }

    void transfer(Transfer& state) override { state(strafe_, allowances_, alternation_); }

    void begin(const Segment& segment) override {
        const Tactics tactics = segment.tactics ? *segment.tactics : Tactics{};
        allowances_.begin(tactics.actions, false);
        strafe_ = tactics.strafe;
        if (!strafe_ || !alternates(*strafe_)) alternation_ = 0;
        // With exact angles neither side is better, and taking them in turn holds a straight course.
        if (strafe_ && strafe_->dir == Strafe::Dir::best) strafe_->dir = Strafe::Dir::left_right;
    }

    void steer(const Segment& segment, const LastSent& /*last*/, Engine& engine, Command& command,
               View& view) override {
        if (!segment.tactics) return;
        auto& game =
            static_cast<source::SourceEngine&>(engine);  // NOLINT(*-static-cast-downcast): made for this engine
        source::Player player = game.player();
        source::Move move = source::begin_move(player, game.context(), command, nullptr);
        begin_tick(move);
        if (player.water_level >= 2 || player.on_ladder) return;
        jump(move, command);
        if (strafe_ && move.jump_is_steered) {
            send(best_jump(*strafe_, game, command), move.speed_limit, command);
        } else if (strafe_) {
            strafe(*strafe_, move, command);
        }
        view = command.view;
    }

private:
    void jump(source::Move& move, Command& command) {
        const bool is_automatic =
            allowances_.has(AutoAction::jump) && !command.buttons.has(Button::jump) && move.player.ground;
        if (is_automatic) move.buttons.add(Button::jump);
        move.game.jump(move);
        if (!is_automatic || !move.events.has(Event::jump)) return;
        command.buttons.add(Button::jump);
        allowances_.use(AutoAction::jump);
    }

    void strafe(const Strafe& wanted, source::Move& move, Command& command) {
        const Motion motion = motion_after_friction(move, command.view.yaw);
        std::optional<Turn> turn = best_turn(wanted.type, motion);
        if (!turn || std::isnan(turn->angle)) return;
        if (has_target(wanted)) {
            const std::optional<double> target = target_direction(wanted, move.player.origin);
            if (!target) return;
            turn_toward(*target - motion.heading, wanted.type, *turn);
        } else {
            turn->is_left = next_side_is_left(wanted, alternation_);
        }
        const KeyDirection& held = direction_of(natural_keys(*turn));
        command.view.yaw = narrow(degrees(wrapped(motion.heading - held.angle + turn->toward_side(turn->angle))));
        command.forwardmove = held.forward * move.speed_limit;
        command.sidemove = held.side * move.speed_limit;
        replace_direction_keys(command.buttons, held.keys);
    }

    std::optional<Strafe> strafe_;
    Allowances allowances_;
    std::uint64_t alternation_ = 0;
};

}  // namespace

std::unique_ptr<Pilot> make_source_pilot() { return std::make_unique<SourcePilot>(); }

}  // namespace pmsim::planner
