#pragma once

#include <span>
#include <utility>
#include <vector>

#include "scenario/map/source/names.hpp"
#include "world/wiring.hpp"

namespace pmsim::maps::vbsp {

bool is_filter(const Entity& entity);
/// Any other filter, such as a team's, lets everyone pass.
bool is_simulated_filter(const Entity& entity);

/// The filters of a map.
class FilterList {
public:
    /// Throws an `Error` for one that contains itself, or that nests too deep.
    FilterList(std::span<const Entity> entities, Names& names);

    /// None unless the pattern finds a filter.
    Slot<Filter> find(std::string_view pattern);
    std::vector<Filter> finish() && { return std::move(filters_); }

private:
    /// How many levels of filters lie under this one. `depth` counts those above it.
    std::size_t height_of(std::size_t position, std::size_t depth);

    Names& names_;
    std::vector<const Entity*> entities_;
    std::vector<Filter> filters_;
    std::vector<std::size_t> heights_;
};

}  // namespace pmsim::maps::vbsp
