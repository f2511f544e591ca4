#pragma once

#include <memory>
#include <vector>

#include "formats/map/bsp_file.hpp"
#include "world/hull.hpp"

namespace pmsim::maps {

/// The nodes and clip nodes of a file in one list, checked so that any walk over them is safe and short.
class BspTrees {
public:
    explicit BspTrees(const BspFile& file);

    /// Throws an `Error` once the models asked for are too much to walk.
    CompiledModel model(std::int64_t number, const Vec3& origin);

    /// Whether a leaf of the model's point hull has contents that pass `test`.
    [[nodiscard]] bool has_leaf(const CompiledModel& model, bool (*test)(Contents)) const;

private:
    /// Of a subtree, with a node counted each time that it is reached.
    struct Extent {
        std::uint32_t depth = 0;
        std::uint32_t nodes = 0;
    };

    void append(const Lump& lump, std::string_view noun, HullLink (BspTrees::*link_to)(std::int32_t) const);
    [[nodiscard]] HullLink node_link(std::int32_t child) const;
    [[nodiscard]] HullLink clip_link(std::int32_t child) const;
    [[nodiscard]] HullLink clip_root(std::int32_t root) const;
    [[nodiscard]] std::array<HullLink, hull_count> roots_of(std::int64_t model) const;
    Extent measure(HullLink link, std::uint32_t depth);

    Lump planes_;
    Lump point_nodes_;
    Lump clip_nodes_;
    Lump leaves_;
    Lump models_;
    std::shared_ptr<std::vector<HullNode>> nodes_ = std::make_shared<std::vector<HullNode>>();
    std::vector<Extent> extents_;
    std::uint64_t nodes_in_use_ = 0;
};

}  // namespace pmsim::maps
