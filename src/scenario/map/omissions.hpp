#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/map/entity.hpp"
#include "scenario/map/map.hpp"

namespace pmsim::maps {

/// What a reader leaves out of one map.
class Omissions {
public:
    /// A mistake in the map. It gets one warning, however often the map has it. `detail` is that of the first.
    void warn(std::size_t line, std::string_view mistake, std::string_view detail = {});

    /// A brush entity that is nothing to the player while the map stands still.
    void ignore(const Entity& entity, MapMode mode);

    /// `text` names what the lines are counted in.
    void report(std::string_view text, Map& map) const;

private:
    struct Mistake {
        std::string_view what;
        std::string detail;
        std::size_t first_line = 0;
        std::size_t count = 0;
    };

    std::vector<Mistake> mistakes_;
    std::map<std::string_view, std::size_t> ignored_;
};

}  // namespace pmsim::maps
