#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "pmsim/math/vector.hpp"

#include "math/split_mix.hpp"

namespace pmsim::search {

/// A hash that stands for what was hashed. Two things share one too seldom to matter to a search.
class Key {
public:
    [[nodiscard]] Key with(std::uint64_t part) const { return Key(SplitMix(bits_ ^ part).next()); }
    /// Joining an empty key changes nothing.
    [[nodiscard]] Key joined(Key other) const { return Key(bits_ + 3 * other.bits_); }
    [[nodiscard]] std::uint64_t bits() const { return bits_; }

    Key() = default;
    auto operator<=>(const Key&) const = default;

private:
    explicit Key(std::uint64_t bits) : bits_(bits) {}

    std::uint64_t bits_ = 0;
};

/// One cube of a grid.
struct GridCell {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;

    static GridCell at(const Vec3d& point, double size) {
        const auto number = [per_length = 1 / size](double coordinate) {
            const double cells = std::clamp(coordinate * per_length, -1e15, 1e15);
            const auto whole = static_cast<std::int64_t>(cells);
            return whole - (static_cast<double>(whole) > cells ? 1 : 0);
        };
        return {number(point.x), number(point.y), number(point.z)};
    }

    [[nodiscard]] Vec3d middle(double size) const {
        const auto along = [&](std::int64_t number) { return (static_cast<double>(number) + 0.5) * size; };
        return {along(x), along(y), along(z)};
    }

    [[nodiscard]] Key key() const {
        const auto bits = [](std::int64_t number) { return static_cast<std::uint64_t>(number); };
        return Key().with(bits(x) * 0x9E3779B97F4A7C15 + bits(y) * 0xC2B2AE3D27D4EB4F + bits(z) * 0x165667B19E3779F9);
    }

    auto operator<=>(const GridCell&) const = default;
};

/// Numbers keys from 0 as they come. It is one flat array, since a search looks up a key every few frames and an
/// `unordered_map` would miss the cache three times for each.
class KeyIndex {
public:
    [[nodiscard]] std::uint32_t size() const { return size_; }

    [[nodiscard]] std::optional<std::uint32_t> find(Key key) const {
        const Slot& slot = slots_[position_of(key)];
        return slot.is_used ? std::optional(slot.number) : std::nullopt;
    }

    /// Its number, and whether it is new.
    std::pair<std::uint32_t, bool> add(Key key) {
        if (2 * std::size_t{size_} >= slots_.size()) grow();
        Slot& slot = slots_[position_of(key)];
        if (slot.is_used) return {slot.number, false};
        slot = {key, size_++, true};
        return {slot.number, true};
    }

    void clear() {
        slots_.assign(slots_.size(), {});
        size_ = 0;
    }

private:
    struct Slot {
        Key key;
        std::uint32_t number = 0;
        bool is_used = false;
    };

    [[nodiscard]] std::size_t position_of(Key key) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t position = key.bits() & mask;
        while (slots_[position].is_used && slots_[position].key != key) position = (position + 1) & mask;
        return position;
    }

    void grow() {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.is_used) slots_[position_of(slot.key)] = slot;
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(64);
    std::uint32_t size_ = 0;
};

}  // namespace pmsim::search
