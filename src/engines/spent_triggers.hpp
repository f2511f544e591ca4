#pragma once

#include <cstdint>
#include <vector>

#include "core/transfer.hpp"
#include "world/world.hpp"

namespace pmsim {

/// Which of a world's `once` triggers a run has used up, a bit for each.
class SpentTriggers {
public:
    explicit SpentTriggers(const World& world) : bytes_((world.once_count + 7) / 8) {}

    /// False when the trigger was spent already, by this brush or another of its own.
    bool spend(const Trigger& trigger) {
        std::uint8_t& byte = bytes_[trigger.once_number / 8];
        const auto bit = static_cast<std::uint8_t>(1U << (trigger.once_number % 8));
        const bool is_fresh = (byte & bit) == 0;
        byte |= bit;
        return is_fresh;
    }

    [[nodiscard]] bool has(const Trigger& trigger) const {
        return trigger.once && (bytes_[trigger.once_number / 8] >> (trigger.once_number % 8) & 1) != 0;
    }

    void transfer(Transfer& state) { state.items(std::span(bytes_)); }

private:
    std::vector<std::uint8_t> bytes_;
};

}  // namespace pmsim
