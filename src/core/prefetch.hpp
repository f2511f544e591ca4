#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace pmsim {

inline void prefetch_bytes(const void* start, std::size_t size) {
    constexpr std::size_t cache_line = 64;
    const auto* bytes = static_cast<const char*>(start);
    for (std::size_t at = 0; at < size; at += cache_line) __builtin_prefetch(bytes + at);
    if (size > 0) __builtin_prefetch(bytes + size - 1);
    // Without it, GCC sees a function that has no effect, and drops the call.
    asm volatile("");
}

/// Asks the processor to start loading these objects. It changes nothing but the time that their first use takes.
template <class... Objects>
void prefetch(const Objects&... objects) {
    (prefetch_bytes(&objects, sizeof(Objects)), ...);
}

/// Likewise for the start of a list, after which the processor sees the pattern.
template <class Item>
void prefetch_items(const std::vector<Item>& items) {
    prefetch_bytes(items.data(), std::min<std::size_t>(items.size() * sizeof(Item), 512));
}

}  // namespace pmsim
