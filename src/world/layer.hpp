#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "world/box_index.hpp"
#include "world/volume.hpp"

namespace pmsim {

/// A box around a shape, or around all that is not empty in a compiled model's hulls for the player.
Box reach(const Volume& volume);

/// A list of volumes with a spatial index.
template <class Item>
class Layer {
public:
    explicit Layer(std::vector<Item> items) : items_(std::move(items)) {
        std::vector<Box> boxes;
        boxes.reserve(items_.size());
        for (const Item& item : items_) boxes.push_back(pmsim::reach(item));
        index_ = BoxIndex(boxes);
    }

    [[nodiscard]] const std::vector<Item>& items() const { return items_; }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    const Item& operator[](Slot<Item> slot) const { return items_[slot.position()]; }
    /// Empty for none.
    [[nodiscard]] std::string_view name_of(Slot<Item> slot) const {
        return slot ? std::string_view((*this)[slot].name) : std::string_view();
    }

    /// Around the `reach` of every item. There must be one.
    [[nodiscard]] const Box& reach() const { return index_.bounds(); }

    /// Replaces `found` with the positions, in order, of the items whose `reach` touches `region`.
    void query(const Box& region, std::vector<std::uint32_t>& found) const { index_.query(region, found); }

private:
    std::vector<Item> items_;
    BoxIndex index_;
};

}  // namespace pmsim
