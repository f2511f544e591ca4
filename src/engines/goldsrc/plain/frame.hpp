#pragma once

#include "engines/goldsrc/collision/level_floor.hpp"
#include "engines/goldsrc/move/formulas.hpp"
#include "engines/goldsrc/plain/numbers.hpp"

// A plain frame is one in which a dry, living player falls, runs, jumps or alights within a `Room`, and nothing else
// happens. These are the stages of `move/step.hpp` with all the rest left out, for one player or for a squad.
namespace pmsim::goldsrc {

/// No faster landing is sure to neither punch the view nor hurt, in any of the engines.
inline constexpr float gentle_landing = 290;

template <class A, class N = Number<A>>
Aim<N> aim_of(const Rules& rules, const SquadCommand<N>& command, const Terms<N>& terms) {
    Vector<A> moves = limited_moves<A>({command.forwardmove, command.sidemove, command.upmove}, terms.speed_limit);
    if (const auto ducked = terms.ducked == 1; any(ducked))
        moves = choose(ducked, {A::ducked_move(rules, moves.x), A::ducked_move(rules, moves.y), 0}, moves);
    return {moves.x, moves.y, terms.speed_limit, command.pitch + terms.pitch_punch,
            wrapped_yaw(command.yaw + terms.yaw_punch)};
}

template <class A>
class PlainFrame {
public:
    using N = Number<A>;
    using Condition = decltype(N() < N());

    /// `is_tried` says which players there are.
    PlainFrame(const Rules& rules, const Terms<N>& terms, const Motion<N>& start, const Condition& is_tried)
        : motion(start), is_plain(is_tried), rules_(rules), terms_(terms) {}

    void play(const SquadCommand<N>& command, const Wish<N>& wish) {
        const Condition was_grounded = motion.grounded == 1;
        const Condition asks_to_jump = read_keys(command.keys);
        require(command.msec <= longest_step_ms);
        seconds_ = seconds_in(command.msec);
        motion.impact_speed = choose(was_grounded, motion.impact_speed, -motion.velocity.z);
        if (rules_.has_stamina) motion.stamina = stamina_after(motion.stamina, command.msec);

        categorize_position();
        motion.fall_velocity = choose(on_ground_, motion.fall_velocity, -motion.velocity.z);
        apply_first_half_of_gravity();
        jumped = asks_to_jump && on_ground_;
        if (any(jumped)) jump();
        if (any(on_ground_)) apply_friction();
        move(wish);
        categorize_position();
        apply_second_half_of_gravity(is_plain);
        if (any(on_ground_)) land();
        landed = on_ground_ && !was_grounded;
        motion.grounded = choose(on_ground_, N(1), N(0));
    }

    // The rest means nothing for a player whose frame has turned out not to be plain.
    Motion<N> motion;
    Condition is_plain;
    Condition jumped{};
    Condition was_capped{};
    Condition landed{};

private:
    void require(const Condition& condition) { is_plain = is_plain && condition; }

    /// The duck key must be as the player is, and the use key up.
    Condition read_keys(const N& keys) {
        const N jump_key = keys - terms_.ducked * duck_key;
        require(jump_key == 0 || jump_key == 1);
        const Condition asks_to_jump = jump_key == 1 && (motion.holds_jump == 0 || terms_.autojump == 1);
        motion.holds_jump = jump_key;
        return asks_to_jump;
    }

    void categorize_position() {
        Vector<A>& origin = motion.origin;
        const Room<N>& room = terms_.room;
        on_ground_ = origin.z - ground_reach < room.bottom && motion.velocity.z <= fastest_standing_rise;
        if (!any(on_ground_)) return;
        origin = choose(on_ground_, descend_to_floor(origin, room.bottom).end, origin);
        require(!on_ground_ || (room.has_floor == 1 && origin.z >= room.space.mins.z));
    }

    /// The zeros that are added here and below are the base velocity, which turns -0 into 0.
    void apply_first_half_of_gravity() {
        N& vz = motion.velocity.z;
        vz = A::first_half_of_gravity(rules_, vz, terms_.gravity_factor, terms_.gravity, seconds_) + 0;
        clamp_parts(motion.velocity, terms_.maxvelocity);
    }

    void apply_second_half_of_gravity(const Condition& falls) {
        N& vz = motion.velocity.z;
        vz = choose(falls, A::second_half_of_gravity(rules_, vz, terms_.gravity_factor, terms_.gravity, seconds_), vz);
        clamp_parts(motion.velocity, terms_.maxvelocity);
    }

    void jump() {
        Vector<A>& velocity = motion.velocity;
        require(!jumped || terms_.may_long_jump == 0);
        on_ground_ = on_ground_ && !jumped;
        const N speed = A::length(velocity);
        was_capped = jumped && speed > terms_.jump_cap;
        if (any(was_capped))
            velocity = choose(was_capped, capped<A>(rules_, velocity, speed, terms_.jump_cap), velocity);
        N rise = jump_speed();
        if (rules_.has_stamina) {
            rise = choose(motion.stamina > 0, rise * stamina_factor(motion.stamina), rise);
            motion.stamina = choose(jumped, N(stamina_after_jump), motion.stamina);
        }
        velocity.z = choose(jumped, rise, velocity.z);
        apply_second_half_of_gravity(jumped);
    }

    void apply_friction() {
        Vector<A>& velocity = motion.velocity;
        velocity.z = choose(on_ground_, N(0), velocity.z);
        const N speed = A::length(velocity);
        const Condition brakes = on_ground_ && speed >= slowest_braked_speed;
        require(!brakes ||
                holds(terms_.room.footing, edge_probe<A>(motion.origin, velocity, speed, terms_.half_height)));
        velocity =
            choose(brakes, braked<A>(rules_, velocity, speed, terms_.stopspeed, terms_.friction, seconds_), velocity);
        clamp_parts(velocity, terms_.maxvelocity);
        if (const Condition is_tired = on_ground_ && motion.stamina > 0; any(is_tired))
            velocity = choose(is_tired, velocity * stamina_factor(motion.stamina), velocity);
    }

    void move(const Wish<N>& wish) {
        Vector<A>& velocity = motion.velocity;
        Thrust<A> thrust = thrust_in_air<A>(terms_.airaccelerate, wish.speed, seconds_, 1);
        if (any(on_ground_)) {
            const Thrust<A> walking = thrust_on_ground<A>(terms_.accelerate, wish.speed, seconds_, 1);
            thrust = {choose(on_ground_, walking.limit, thrust.limit), choose(on_ground_, walking.gain, thrust.gain)};
        }
        const Vector<A> across = accelerated(level(velocity), level(wish.direction), thrust);
        velocity = {across.x + 0, across.y + 0, velocity.z + 0};

        Vector<A> target = A::advanced(motion.origin, velocity, seconds_);
        require(on_ground_ || largest_magnitude(velocity) > 0);
        if (any(on_ground_)) {
            const Condition stops = on_ground_ && A::length(velocity) < slowest_walk;
            velocity = choose(stops, Vector<A>{0, 0, 0}, velocity);
            target = choose(stops, motion.origin, target);
        }
        motion.origin = target;
        require(holds(terms_.room.space, target) && largest_magnitude(velocity) <= terms_.maxvelocity);
    }

    void land() {
        require(!on_ground_ || highest(motion.fall_velocity, motion.impact_speed) <= gentle_landing);
        for (N* speed : {&motion.velocity.z, &motion.fall_velocity, &motion.impact_speed})
            *speed = choose(on_ground_, N(0), *speed);
    }

    const Rules& rules_;
    const Terms<N>& terms_;
    N seconds_{};
    Condition on_ground_{};
};

}  // namespace pmsim::goldsrc
