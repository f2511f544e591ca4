#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/transfer.hpp"

namespace pmsim::keys {

/// A value for each of a few bindings, in the profile's order. It is one block, so a snapshot can copy it.
template <class Value>
class ByBinding {
public:
    struct Entry {
        std::size_t binding = 0;
        Value value{};
    };

    [[nodiscard]] bool contains(std::size_t binding) const {
        return std::ranges::binary_search(entries_, binding, {}, &Entry::binding);
    }

    /// Adds the binding if it is new.
    Value& operator[](std::size_t binding) {
        const auto place = std::ranges::lower_bound(entries_, binding, {}, &Entry::binding);
        const bool is_new = place == entries_.end() || place->binding != binding;
        return (is_new ? entries_.insert(place, {binding}) : place)->value;
    }

    void erase(std::size_t binding) {
        const auto found = std::ranges::equal_range(entries_, binding, {}, &Entry::binding);
        entries_.erase(found.begin(), found.end());
    }

    auto begin() { return entries_.begin(); }
    auto end() { return entries_.end(); }

    void transfer(Transfer& state) { state(entries_); }

private:
    std::vector<Entry> entries_;
};

}  // namespace pmsim::keys
