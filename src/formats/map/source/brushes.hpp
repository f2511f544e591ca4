#pragma once

#include <cstdint>
#include <vector>

#include "formats/map/source/file.hpp"
#include "world/shape.hpp"

namespace pmsim::maps::vbsp {

/// The brushes of a map, and the trees that say which belong to each of its models.
class BrushList {
public:
    /// Throws an `Error` for an index that is out of range, a tree that loops, or a map that is too large to walk.
    explicit BrushList(File& file);

    [[nodiscard]] std::int64_t model_count() const { return static_cast<std::int64_t>(by_model_.size()); }
    /// In order, without those that have no sides.
    [[nodiscard]] const std::vector<std::uint16_t>& of_model(std::int64_t model) const { return by_model_.at(model); }

    [[nodiscard]] std::uint32_t contents(std::uint16_t brush) const { return brushes_[brush].i32(8); }
    /// With the planes as they are stored. Throws an `Error` once the map has asked for too many.
    Shape shape(std::uint16_t brush);

private:
    Lump planes_;
    Lump sides_;
    Lump brushes_;
    std::vector<std::vector<std::uint16_t>> by_model_;
    std::int64_t planes_given_ = 0;
};

}  // namespace pmsim::maps::vbsp
