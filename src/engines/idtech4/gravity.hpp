#pragma once

#include "engines/idtech4/vectors.hpp"

namespace pmsim::idtech4 {

/// Gravity may point anywhere, and "down" and "level" follow it.
class Gravity {
public:
    /// Throws an `Error` if it is zero.
    explicit Gravity(const Vec3& vector);

    [[nodiscard]] const Vec3& vector() const { return vector_; }
    [[nodiscard]] const Vec3& down() const { return down_; }

    [[nodiscard]] float rise(const Vec3& a) const { return -dot(a, down_); }
    [[nodiscard]] Vec3 vertical(const Vec3& a) const { return down_ * dot(a, down_); }
    [[nodiscard]] Vec3 flat(const Vec3& a) const { return a - vertical(a); }

    /// Turns a direction from the player's frame, where z is up, into the world's.
    [[nodiscard]] Vec3 to_world(const Vec3& a) const { return x_axis_ * a.x + y_axis_ * a.y + z_axis_ * a.z; }

    /// The world's axis that is nearest to up. The box stands along it.
    [[nodiscard]] const Vec3& upright() const { return upright_; }
    /// Measured from the middle of the soles.
    [[nodiscard]] Box box(float width, float height) const;

private:
    Vec3 vector_;
    Vec3 down_;
    Vec3 x_axis_{1, 0, 0};
    Vec3 y_axis_{0, 1, 0};
    Vec3 z_axis_{0, 0, 1};
    Vec3 upright_;
};

}  // namespace pmsim::idtech4
