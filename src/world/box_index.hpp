#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pmsim/math/vector.hpp"

namespace pmsim {

/// A bounding volume hierarchy over a list of boxes.
class BoxIndex {
public:
    BoxIndex() = default;
    explicit BoxIndex(std::span<const Box> boxes);

    /// Around all the boxes. There must be one.
    [[nodiscard]] const Box& bounds() const { return nodes_.front().bounds; }

    /// Replaces `found` with the positions of the boxes that touch `region`. They are in order, because every
    /// engine gives a tie to the earlier solid.
    void query(const Box& region, std::vector<std::uint32_t>& found) const;

private:
    /// Nodes are stored depth first. One with a single item is a leaf.
    struct Node {
        Box bounds;
        std::uint32_t item = 0;
        std::uint32_t size = 1;  ///< Of its subtree, so the distance to the next node outside it.
    };

    void build(std::span<Node> leaves);

    std::vector<Node> nodes_;
};

}  // namespace pmsim
