#include "search/reach/places.hpp"

#include <string>

namespace pmsim {

ResultColumns<Place> place_columns() {
    static constexpr auto columns = std::to_array<ResultColumn<Place>>({
        {"x", "The origin on first arrival, x", [](const Place& place) -> Cell { return place.origin.x + 0.0F; }},
        {"y", "Its y", [](const Place& place) -> Cell { return place.origin.y + 0.0F; }},
        {"z", "Its z", [](const Place& place) -> Cell { return place.origin.z + 0.0F; }},
        {"time", "The earliest arrival found", [](const Place& place) -> Cell { return place.time; }},
        {"kind", "`ground`, `ramp`, `water`, `ladder` or `leak`",
         [](const Place& place) -> Cell {
             return std::string(place_kind_names[static_cast<std::size_t>(place.kind)]);
         }},
        {"name", "The trace's `ground` there", [](const Place& place) -> Cell { return std::string(place.name); }},
    });
    return columns;
}

}  // namespace pmsim
