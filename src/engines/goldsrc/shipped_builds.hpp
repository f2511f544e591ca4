#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "engines/goldsrc/arithmetic.hpp"
#include "math/x87_number.hpp"

// The two 32-bit builds of Half-Life on Steam, whose x87 code rounds in fewer places than the published code does.
namespace pmsim::goldsrc {

/// By the scenario's key `arithmetic`.
enum class Build : std::uint8_t { sse, windows_x87, linux_x87 };

/// Windows runs the processor with the 53 bits of a double.
struct WindowsX87 : Arithmetic<double> {
    static double stored(double value) { return narrow(value); }

    /// The processor takes quarter turns off with a π of only 66 bits, which shows at multiples of 90°.
    static math::SinCos sin_cos(float degrees) {
        const double radians = degrees * radians_a_degree;
        const double quarters = std::floor(radians / (std::numbers::pi / 2) + 0.5);
        const auto [sin, cos] = math::sin_cos(radians - quarters * 0x1.921fb544p0 - quarters * 0x1.0b4611a6p-34);
        const double quadrant = quarters - 4 * std::floor(quarters / 4);
        if (quadrant == 0) return {sin, cos};
        if (quadrant == 1) return {cos, -sin};
        return quadrant == 2 ? math::SinCos{-sin, -cos} : math::SinCos{-cos, sin};
    }

    static constexpr bool rounds_cosine_of_yaw = false;

    static Vec3 slowed(const Vec3& velocity, double left, float speed) {
        const double factor = left / speed;
        return {narrow(velocity.x * factor), velocity.y * narrow(factor), velocity.z * narrow(factor)};
    }

    static Lanes cut(Lanes from, Lanes to, double share) {
        Lanes point = Arithmetic::cut(from, to, share);
        point[3] = narrow((to[3] - from[3]) * share + from[3]);
        return point;
    }
};

/// Linux runs it with 64 bits. The last eleven show only where a result can lie halfway between two floats, and in one
/// comparison.
struct LinuxX87 : Arithmetic<double> {
    /// 600 / 1000 is 1 - 0.4 in 53 bits, but not in 64.
    static constexpr int duck_timer_when_down = 599;

    static Vec3 slowed(const Vec3& velocity, double left, float speed) {
        const Vec3d product = wide(velocity) * (left / speed);
        if (!is_near_tie(product.x) && !is_near_tie(product.y)) [[likely]]
            return narrow(product);
        const math::X87Number factor = math::X87Number(left).divided_by(math::X87Number(speed));
        return {factor.narrowed_product(velocity.x), factor.narrowed_product(velocity.y), narrow(product.z)};
    }

    static float ducked_move(const Rules& /*rules*/, float move) {
        return is_near_tie(move * 0.333) ? math::X87Number(0.333).narrowed_product(move) : narrow(move * 0.333);
    }

private:
    /// Whether an error in its last few bits could make it round to another float.
    static bool is_near_tie(double value) {
        return std::isfinite(value) && narrow(value * (1 - 0x1p-50)) != narrow(value * (1 + 0x1p-50));
    }
};

}  // namespace pmsim::goldsrc
