#pragma once

#include <array>
#include <cfloat>
#include <cstddef>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "pmsim's results are exact to the bit, which -ffast-math cannot give"
#endif
#if FLT_EVAL_METHOD == 2
#error "pmsim needs each float operation rounded to its type: on 32-bit x86, build with -msse2 -mfpmath=sse"
#endif

namespace pmsim {

/// Plain data. The arithmetic is private to the library, so that no caller's compiler flags can reach it.
template <class T>
struct Vector3 {
    T x{};
    T y{};
    T z{};

    constexpr T& operator[](std::size_t axis) { return this->*axes[axis]; }
    constexpr const T& operator[](std::size_t axis) const { return this->*axes[axis]; }
    constexpr bool operator==(const Vector3&) const = default;

    static constexpr std::array<T Vector3::*, 3> axes{&Vector3::x, &Vector3::y, &Vector3::z};
};

using Vec3 = Vector3<float>;
using Vec3d = Vector3<double>;

template <class T>
struct Bounds {
    Vector3<T> mins;
    Vector3<T> maxs;

    constexpr bool operator==(const Bounds&) const = default;
};

using Box = Bounds<float>;
using Box64 = Bounds<double>;

}  // namespace pmsim
