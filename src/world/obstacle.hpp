#pragma once

#include <string_view>

#include "world/volume.hpp"

namespace pmsim {

/// What a box ran into, in an engine whose ladders are solid: a brush, a ladder or nothing.
struct Obstacle {
    const Solid* brush = nullptr;
    const Ladder* ladder = nullptr;

    static Obstacle of(const Solid* item) { return {item, nullptr}; }
    static Obstacle of(const Ladder* item) { return {nullptr, item}; }

    explicit operator bool() const { return brush != nullptr || ladder != nullptr; }

    [[nodiscard]] std::string_view name() const {
        if (brush != nullptr) return brush->name;
        return ladder != nullptr ? std::string_view(ladder->name) : std::string_view();
    }
};

}  // namespace pmsim
