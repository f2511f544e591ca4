#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "math/by_parts.hpp"

// Every sum and product here goes left to right and rounds to its own type: the engines' bits depend on it.
namespace pmsim {

// A formula that decides only through these serves one number and a `Pack` of many alike.

constexpr bool any(bool condition) { return condition; }

template <std::floating_point T>
constexpr T choose(bool condition, T chosen, T otherwise) {
    return condition ? chosen : otherwise;
}

template <class Condition, class T>
constexpr Vector3<T> choose(const Condition& condition, const Vector3<T>& chosen, const Vector3<T>& otherwise) {
    return {choose(condition, chosen.x, otherwise.x), choose(condition, chosen.y, otherwise.y),
            choose(condition, chosen.z, otherwise.z)};
}

template <std::floating_point T>
constexpr T lowest(T a, T b) {
    return b < a ? b : a;
}

template <std::floating_point T>
constexpr T highest(T a, T b) {
    return a < b ? b : a;
}

template <std::floating_point T>
T magnitude(T a) {
    return std::abs(a);
}

template <std::floating_point T>
T square_root(T a) {
    return std::sqrt(a);
}

template <class T>
constexpr Vector3<T> operator+(const Vector3<T>& a, const Vector3<T>& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
constexpr Vector3<T> operator-(const Vector3<T>& a, const Vector3<T>& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
constexpr Vector3<T> operator-(const Vector3<T>& a) {
    return {-a.x, -a.y, -a.z};
}

template <class T>
constexpr Vector3<T> operator*(const Vector3<T>& a, std::type_identity_t<T> factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

template <class T>
constexpr Vector3<T> operator/(const Vector3<T>& a, std::type_identity_t<T> divisor) {
    return {a.x / divisor, a.y / divisor, a.z / divisor};
}

template <class T>
constexpr void operator+=(Vector3<T>& a, const Vector3<T>& b) {
    a = a + b;
}

template <class T>
constexpr void operator-=(Vector3<T>& a, const Vector3<T>& b) {
    a = a - b;
}

template <class T>
constexpr void operator*=(Vector3<T>& a, std::type_identity_t<T> factor) {
    a = a * factor;
}

template <class T>
constexpr T dot(const Vector3<T>& a, const Vector3<T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vector3<T> cross(const Vector3<T>& a, const Vector3<T>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
T length(const Vector3<T>& a) {
    return square_root(dot(a, a));
}

template <class T>
constexpr Vector3<T> level(const Vector3<T>& a) {
    return {a.x, a.y, 0};
}

template <class T>
constexpr bool is_zero(const Vector3<T>& a) {
    return a == Vector3<T>{};
}

template <class T>
constexpr Vector3<T> lowest(const Vector3<T>& a, const Vector3<T>& b) {
    return {lowest(a.x, b.x), lowest(a.y, b.y), lowest(a.z, b.z)};
}

template <class T>
constexpr Vector3<T> highest(const Vector3<T>& a, const Vector3<T>& b) {
    return {highest(a.x, b.x), highest(a.y, b.y), highest(a.z, b.z)};
}

template <class T>
Vector3<T> magnitudes(const Vector3<T>& a) {
    return {std::abs(a.x), std::abs(a.y), std::abs(a.z)};
}

template <class T>
T largest_magnitude(const Vector3<T>& a) {
    return highest(highest(magnitude(a.x), magnitude(a.y)), magnitude(a.z));
}

template <class To, class From>
constexpr Vector3<To> converted(const Vector3<From>& a) {
    return {static_cast<To>(a.x), static_cast<To>(a.y), static_cast<To>(a.z)};
}

/// Unlike `==` it tells 0 from -0, as the key of a cache must.
constexpr bool has_same_bits(float a, float b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
}

constexpr double widen(float a) { return a; }
constexpr float narrow(double a) { return static_cast<float>(a); }
constexpr Vec3d widen(const Vec3& a) { return {a.x, a.y, a.z}; }
constexpr Vec3 narrow(const Vec3d& a) { return {narrow(a.x), narrow(a.y), narrow(a.z)}; }
/// For a formula that is written once for both widths.
constexpr Vec3 narrow(const Vec3& a) { return by_parts(a); }
constexpr Box64 widen(const Box& a) { return {widen(a.mins), widen(a.maxs)}; }
constexpr Box narrow(const Box64& a) { return {narrow(a.mins), narrow(a.maxs)}; }

template <class T>
constexpr Bounds<T> spanning(const Vector3<T>& a, const Vector3<T>& b) {
    return {lowest(a, b), highest(a, b)};
}

template <class T>
constexpr Bounds<T> joined(const Bounds<T>& a, const Bounds<T>& b) {
    return {lowest(a.mins, b.mins), highest(a.maxs, b.maxs)};
}

template <class T>
constexpr Bounds<T> shared_part(const Bounds<T>& a, const Bounds<T>& b) {
    return {highest(a.mins, b.mins), lowest(a.maxs, b.maxs)};
}

template <class T>
constexpr Bounds<T> grown(const Bounds<T>& box, const Vector3<T>& margin) {
    return {box.mins - margin, box.maxs + margin};
}

template <class T>
constexpr Bounds<T> shifted(const Bounds<T>& box, const Vector3<T>& offset) {
    return {box.mins + offset, box.maxs + offset};
}

template <class T>
constexpr auto touches(const Bounds<T>& a, const Bounds<T>& b) {
    return a.mins.x <= b.maxs.x && a.maxs.x >= b.mins.x && a.mins.y <= b.maxs.y && a.maxs.y >= b.mins.y &&
           a.mins.z <= b.maxs.z && a.maxs.z >= b.mins.z;
}

template <class T>
constexpr auto holds(const Bounds<T>& box, const Vector3<T>& point) {
    return touches(box, Bounds<T>{point, point});
}

constexpr Vec3 centre_of(const Box& box) { return (box.mins + box.maxs) * 0.5F; }

}  // namespace pmsim
