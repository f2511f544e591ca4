#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"
#include "pmsim/math/vector.hpp"

#include "core/in_place.hpp"

// What the readers of the games' own files share.
namespace pmsim {

/// Little-endian values at any alignment. Reading past the end throws an `Error`.
class Bytes {
public:
    Bytes() = default;
    explicit Bytes(std::string_view bytes) : bytes_(bytes) {}

    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    [[nodiscard]] std::string_view view() const { return bytes_; }

    [[nodiscard]] bool holds(std::int64_t offset, std::int64_t length) const {
        return offset >= 0 && length >= 0 && offset + length <= static_cast<std::int64_t>(size());
    }

    [[nodiscard]] Bytes part(std::int64_t offset, std::int64_t length) const {
        if (!holds(offset, length)) throw Error("the data is cut short, or an offset in it is out of range");
        return Bytes(bytes_.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(length)));
    }

    [[nodiscard]] std::uint8_t u8(std::int64_t at) const { return static_cast<std::uint8_t>(bits(at, 1)); }
    [[nodiscard]] std::uint16_t u16(std::int64_t at) const { return static_cast<std::uint16_t>(bits(at, 2)); }
    [[nodiscard]] std::int16_t i16(std::int64_t at) const { return static_cast<std::int16_t>(bits(at, 2)); }
    [[nodiscard]] std::int32_t i32(std::int64_t at) const { return static_cast<std::int32_t>(bits(at, 4)); }
    [[nodiscard]] float f32(std::int64_t at) const { return std::bit_cast<float>(bits(at, 4)); }
    [[nodiscard]] Vec3 vector(std::int64_t at) const { return {f32(at), f32(at + 4), f32(at + 8)}; }

    /// A field of `length` bytes, up to its first zero.
    [[nodiscard]] std::string_view text(std::int64_t at, std::int64_t length) const {
        const std::string_view field = part(at, length).view();
        return field.substr(0, field.find('\0'));
    }

private:
    [[nodiscard]] std::uint32_t bits(std::int64_t at, std::int64_t length) const {
        const std::string_view field = part(at, length).view();
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < field.size(); ++i)
            value |= std::uint32_t{static_cast<std::uint8_t>(field[i])} << (8 * i);
        return value;
    }

    std::string_view bytes_;
};

inline constexpr std::string_view within_limit_wanted = "finite and within the limit of 10000000";

/// False for NaN too.
inline bool is_within_limit(double value) { return std::abs(value) <= limits::magnitude; }

template <class T>
bool is_within_limit(const Vector3<T>& vector) {
    return is_within_limit(vector.x) && is_within_limit(vector.y) && is_within_limit(vector.z);
}

}  // namespace pmsim
