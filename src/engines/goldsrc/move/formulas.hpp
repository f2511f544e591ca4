#pragma once

#include "engines/goldsrc/arithmetic.hpp"

// The formulas that the stages share with a plain frame. They read no player and ask nothing of the world.
namespace pmsim::goldsrc {

inline constexpr int longest_step_ms = 50;
inline constexpr float air_wish_limit = 30;
inline constexpr float fastest_standing_rise = 180;
inline constexpr float slowest_braked_speed = 0.1F;
inline constexpr float slowest_walk = 1;
inline constexpr float stamina_after_jump = 1315.789429F;

/// The speed that reaches `height` under the default gravity, whatever `sv_gravity` is.
inline float launch_speed(double height) { return narrow(std::sqrt(2 * 800 * height)); }
inline float jump_speed() { return launch_speed(45); }

template <class N>
N seconds_in(N msec) {
    return narrow(widen(msec) * 0.001);
}

/// Once only, however large it is.
template <class N>
N wrapped_yaw(N yaw) {
    return choose(yaw > 180, yaw - 360, yaw);
}

/// `moves` are the forward, the side and the upward one.
template <class A>
Vector<A> limited_moves(const Vector<A>& moves, Number<A> speed_limit) {
    const Wide<A> size = A::stored(A::length(moves));
    if (!any(size > speed_limit)) return moves;
    return choose(size > speed_limit, A::scaled(moves, speed_limit / size), moves);
}

template <class N>
struct SineAndCosine {
    N sin;
    N cos;
};

template <class N>
struct Directions {
    Vector3<N> forward;
    Vector3<N> right;
};

/// One build keeps the cosine of the yaw unrounded, so that comes apart.
template <class A, class Angle = SineAndCosine<Number<A>>>
Directions<Number<A>> directions_for(const Angle& pitch, Number<A> sin_yaw, Wide<A> cos_yaw, const Angle& roll) {
    const Wide<A> lean = -roll.sin * A::wide(pitch.sin);
    const Vector3<Wide<A>> right{lean * cos_yaw + roll.cos * A::wide(sin_yaw), lean * sin_yaw - roll.cos * cos_yaw,
                                 -roll.sin * pitch.cos};
    return {{narrow(pitch.cos * cos_yaw), pitch.cos * sin_yaw, -pitch.sin}, narrow(right)};
}

/// The forward and side moves as one vector, not yet rounded.
template <class A>
Vector3<Wide<A>> wish_along(const Directions<Number<A>>& ways, Number<A> forwardmove, Number<A> sidemove) {
    return A::wide(ways.forward) * forwardmove + A::wide(ways.right) * sidemove;
}

template <class N>
struct Wish {
    Vector3<N> direction;
    N speed;
};

template <class A>
Wish<Number<A>> level_wish(const Directions<Number<A>>& ways, Number<A> forwardmove, Number<A> sidemove,
                           Number<A> speed_limit) {
    const Vector<A> wish = narrow(wish_along<A>({A::flat(ways.forward), A::flat(ways.right)}, forwardmove, sidemove));
    return {A::unit(wish), lowest(narrow(A::length(wish)), speed_limit)};
}

/// All that a level wish depends on, when the view does not roll.
template <class N>
struct Aim {
    N forwardmove;
    N sidemove;
    N speed_limit;
    N pitch;
    N yaw;
};

template <class A, class N = Number<A>>
Wish<N> wish_for(const Aim<N>& aim, const SineAndCosine<N>& pitch, const SineAndCosine<N>& yaw) {
    return level_wish<A>(directions_for<A>(pitch, yaw.sin, yaw.cos, {0, 1}), aim.forwardmove, aim.sidemove,
                         aim.speed_limit);
}

/// What a step may add to the velocity along the wish.
template <class A>
struct Thrust {
    Number<A> limit;  ///< On the speed along the wish alone, which is what makes strafing work.
    Wide<A> gain;
};

template <class A>
Thrust<A> thrust_on_ground(Number<A> accelerate, Number<A> wish_speed, Number<A> seconds, Number<A> friction) {
    return {wish_speed, A::wide(accelerate) * seconds * wish_speed * friction};
}

template <class A>
Thrust<A> thrust_in_air(Number<A> accelerate, Number<A> wish_speed, Number<A> seconds, Number<A> friction) {
    return {lowest(wish_speed, Number<A>(air_wish_limit)), A::wide(accelerate) * wish_speed * seconds * friction};
}

template <class A>
Wide<A> room_to_gain(const Vector<A>& velocity, const Vector<A>& direction, const Thrust<A>& thrust) {
    return A::stored(thrust.limit - A::dot(velocity, direction));
}

template <class A>
Vector<A> accelerated(const Vector<A>& velocity, const Vector<A>& direction, const Thrust<A>& thrust) {
    const Wide<A> room = room_to_gain(velocity, direction, thrust);
    return choose(room > 0, A::advanced(velocity, direction, lowest(thrust.gain, room)), velocity);
}

template <class N>
void clamp_parts(Vector3<N>& velocity, const N& limit) {
    if (any(largest_magnitude(velocity) > limit)) [[unlikely]] {
        const Vector3<N> most{limit, limit, limit};
        velocity = highest(lowest(velocity, most), -most);
    }
}

/// Where the probe for an edge starts. It is the whole hull centred at foot height.
template <class A>
Vector<A> edge_probe(const Vector<A>& origin, const Vector<A>& velocity, Number<A> speed, Number<A> half_height) {
    const Vector<A> ahead = narrow(A::wide(origin) + A::wide(velocity) / speed * 16);
    return {ahead.x, ahead.y, origin.z - half_height};
}

template <class A>
Vector<A> braked(const Rules& rules, const Vector<A>& velocity, Number<A> speed, Number<A> stopspeed, Wide<A> friction,
                 Number<A> seconds) {
    const Wide<A> loss = A::friction_loss(rules, highest(speed, stopspeed), friction, seconds);
    return A::slowed(velocity, highest(speed - loss, Wide<A>(0)), speed);
}

/// For a speed above the bunnyhop cap.
template <class A>
Vector<A> capped(const Rules& rules, const Vector<A>& velocity, Wide<A> speed, Number<A> cap) {
    return velocity * narrow(cap / speed * rules.jump_cap_cut);
}

template <class N>
N stamina_after(N stamina, N msec) {
    return highest(stamina - msec, N(0));
}

/// What Counter-Strike's stamina multiplies a speed by: 0.75 just after a jump, rising to 1.
template <class N>
N stamina_factor(N stamina) {
    return narrow((100 - widen(stamina) * 0.001 * 19) * 0.01);
}

}  // namespace pmsim::goldsrc
