#include "engines/idtech4/gravity.hpp"

#include "pmsim/core/error.hpp"

namespace pmsim::idtech4 {

Gravity::Gravity(const Vec3& vector) : vector_(vector), down_(unit(vector)) {
    if (is_zero(down_))
        throw Error("idtech4 takes its directions from gravity, so g_gravity or gravity_vector cannot be zero");
    if (down_.z != -1) {
        const Vec3 across{down_.y, -down_.x, 0};
        if (dot(across, across) != 0) x_axis_ = unit(across);
        y_axis_ = cross(x_axis_, down_);
        z_axis_ = -down_;
    }
    const Vec3 size = magnitudes(vector);
    std::size_t axis = size.x >= size.y ? 0 : 1;
    if (size.z >= size[axis]) axis = 2;
    upright_[axis] = vector[axis] < 0 ? 1 : -1;
}

Box Gravity::box(float width, float height) const {
    const Vec3 half = (Vec3{1, 1, 1} - magnitudes(upright_)) * (width * 0.5F);
    return grown(spanning({}, upright_ * height), half);
}

}  // namespace pmsim::idtech4
