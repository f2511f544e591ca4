#pragma once

#include "engines/goldsrc/rules.hpp"
#include "math/arithmetic.hpp"
#include "math/degrees.hpp"
#include "math/lanes.hpp"
#include "math/rounded_sine.hpp"

namespace pmsim::goldsrc {

/// Where a build of the game rounds. What it keeps is always a 32-bit float, but within a formula it works in
/// `WideNumber`. The stages take one of these as their parameter `A`, or one of `shipped_builds.hpp`, which replace a
/// few of its functions. `KeptNumber` is a `Pack` of floats where many players are moved at once.
template <class WideNumber, class KeptNumber = float>
struct Arithmetic {
    using Wide = WideNumber;
    using Number = KeptNumber;
    using Vector = Vector3<Number>;

    static Wide wide(Number number) { return number; }
    static Vector3<Wide> wide(const Vector& vector) { return converted<Wide>(vector); }

    static Wide dot(const Vector& a, const Vector& b) { return pmsim::dot(wide(a), wide(b)); }
    static Wide length(const Vector& vector) { return pmsim::length(wide(vector)); }
    static Vector cross(const Vector& a, const Vector& b) { return narrow(pmsim::cross(wide(a), wide(b))); }
    static Vector scaled(const Vector& vector, Wide factor) { return narrow(wide(vector) * factor); }
    /// start + direction × amount.
    static Vector advanced(const Vector& start, const Vector& direction, Wide amount) {
        return narrow(wide(start) + wide(direction) * amount);
    }

    /// The game multiplies by the reciprocal of the length, which is not the same as dividing.
    static Vector unit(const Vector& vector) {
        const Wide size = length(vector);
        return choose(size == 0, vector, scaled(vector, 1 / size));
    }
    static Vector flat(const Vector& vector) { return unit(level(vector)); }

    /// A value in the middle of a formula that one build puts into memory, and so rounds, and another does not.
    static Wide stored(Wide value) { return value; }

    static math::RoundedSinCos sin_cos(float degrees) {
        return math::rounded_sin_cos(narrow(widen(degrees) * radians_a_degree));
    }
    static constexpr bool rounds_cosine_of_yaw = true;

    /// A duck on the ground completes when its timer is down to this.
    static constexpr int duck_timer_when_down = 600;

    /// What ground friction leaves of a velocity: `left` of its `speed`.
    static Vector slowed(const Vector& velocity, Wide left, Number speed) { return scaled(velocity, left / speed); }

    /// The point at `share` of the way along a sweep.
    static Lanes cut(Lanes from, Lanes to, Wide share) {
        using WideLanes [[gnu::vector_size(4 * sizeof(Wide))]] = Wide;
        const auto start = __builtin_convertvector(from, WideLanes);
        return __builtin_convertvector((__builtin_convertvector(to, WideLanes) - start) * share + start, Lanes);
    }

    /// The same for the server's sweeps, the ladder probe among them, which end in 64 bits in every build.
    static Lanes server_cut(Lanes from, Lanes to, Wide share) {
        const Vec3d path = converted<double>(wide(to_vector(to)) - wide(to_vector(from)));
        return to_lanes(narrow(path * share + widen(to_vector(from))), cut(from, to, share)[3]);
    }

    // Counter-Strike has the same formulas as Half-Life, with other last bits.

    static Number first_half_of_gravity(const Rules& rules, Number vz, Number factor, Number gravity, Number seconds) {
        const Wide pull = wide(factor) * gravity;
        if (rules.rounds_as_counter_strike) return narrow(vz - pull * 0.5F * seconds);
        return narrow(vz - pull * 0.5 * seconds);
    }

    static Number second_half_of_gravity(const Rules& rules, Number vz, Number factor, Number gravity, Number seconds) {
        const Wide fall =
            rules.rounds_as_counter_strike ? wide(gravity) * seconds * factor : wide(factor) * gravity * seconds;
        return narrow(vz - fall * 0.5F);
    }

    static Wide friction_loss(const Rules& rules, Number speed, Wide friction, Number seconds) {
        return rules.rounds_as_counter_strike ? wide(speed) * seconds * friction : speed * friction * seconds;
    }

    static float wall_rebound(const Rules& rules, float bounce, float factor) {
        if (rules.rounds_as_counter_strike) return narrow(1 + bounce * (1 - widen(factor)));
        return narrow(1 + bounce * (1 - wide(factor)));
    }

    static Wide swimming_loss(const Rules& rules, Wide speed, float friction, float factor, float seconds) {
        return rules.rounds_as_counter_strike ? wide(friction) * factor * seconds * speed
                                              : seconds * speed * friction * factor;
    }

    static Wide swimming_gain(const Rules& rules, float accelerate, float wish_speed, float factor, float seconds) {
        return rules.rounds_as_counter_strike ? wide(accelerate) * factor * seconds * wish_speed
                                              : wide(accelerate) * wish_speed * seconds * factor;
    }

    static Number ducked_move(const Rules& rules, Number move) {
        return rules.rounds_as_counter_strike ? move * 0.333F : narrow(move * 0.333);
    }

    static bool can_stand_on(const Rules& rules, const Vec3& normal) {
        return rules.rounds_as_counter_strike ? normal.z >= 0.7F : normal.z > 0.7F;
    }
};

/// The published code as it rounds when built for SSE2: after every operation.
using Sse = Arithmetic<float>;

template <class A>
using Wide = typename A::Wide;
template <class A>
using Number = typename A::Number;
template <class A>
using Vector = typename A::Vector;

}  // namespace pmsim::goldsrc
