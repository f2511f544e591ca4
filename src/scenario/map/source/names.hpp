#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "formats/map/entity.hpp"

namespace pmsim::maps::vbsp {

/// Finds entities by their `targetname`.
class Names {
public:
    explicit Names(std::span<const Entity> entities);

    /// The first whose name the pattern matches, as `matches_name` has it, or null. An empty pattern finds nothing.
    const Entity* find(std::string_view pattern);

private:
    // Both are in lower case.
    std::map<std::string, const Entity*> first_named_;
    std::map<std::string, const Entity*> first_with_prefix_;
};

}  // namespace pmsim::maps::vbsp
