#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "world/box_index.hpp"
#include "world/volume.hpp"

namespace pmsim {

/// The order of each list is part of the behaviour: it breaks ties, and triggers fire in it.
struct WorldParts {
    std::vector<Solid> solids;
    std::vector<Liquid> liquids;
    std::vector<Ladder> ladders;
    std::vector<Trigger> triggers;
};

/// A box around a shape, or around all that is not empty in any hull of a compiled model.
Box reach(const Volume& volume);

/// A list of volumes with a spatial index.
template <class Item>
class Layer {
public:
    explicit Layer(std::vector<Item> items) : items_(std::move(items)) {
        std::vector<Box> boxes;
        boxes.reserve(items_.size());
        for (const Item& item : items_) boxes.push_back(reach(item));
        index_ = BoxIndex(boxes);
    }

    [[nodiscard]] const std::vector<Item>& items() const { return items_; }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    const Item& operator[](Slot<Item> slot) const { return items_[slot.position()]; }
    /// Empty for none.
    [[nodiscard]] std::string_view name_of(Slot<Item> slot) const {
        return slot ? std::string_view((*this)[slot].name) : std::string_view();
    }

    /// Replaces `found` with the positions, in order, of the items whose `reach` touches `region`.
    void query(const Box& region, std::vector<std::uint32_t>& found) const { index_.query(region, found); }

private:
    std::vector<Item> items_;
    BoxIndex index_;
};

/// It never changes once built, so any number of runs and threads share one.
struct World {
    explicit World(WorldParts parts = {});

    Layer<Solid> solids;
    Layer<Liquid> liquids;
    Layer<Ladder> ladders;
    Layer<Trigger> triggers;
    std::size_t once_count;  ///< How many triggers act once.
};

}  // namespace pmsim
