#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Counts how many values fell below, on and above each of some sorted limits. The counts are a Fenwick tree over
// slots: one for the values between each two limits, and one for those on each.
namespace pmsim::expr {

inline std::size_t slots_for(std::span<const double> limits) { return 2 * limits.size() + 1; }

inline std::size_t slot_of(std::span<const double> limits, double value) {
    const auto next = std::ranges::lower_bound(limits, value);
    return 2 * static_cast<std::size_t>(next - limits.begin()) + (next != limits.end() && *next == value ? 1 : 0);
}

inline void count_in_slot(std::vector<std::uint64_t>& counts, std::size_t slot) {
    for (; slot < counts.size(); slot |= slot + 1) ++counts[slot];
}

inline std::uint64_t count_before_slot(const std::vector<std::uint64_t>& counts, std::size_t slot) {
    std::uint64_t sum = 0;
    for (; slot > 0; slot &= slot - 1) sum += counts[slot - 1];
    return sum;
}

}  // namespace pmsim::expr
