#include "search/reach/places.hpp"

#include <string>

namespace pmsim {

ResultColumns<ReachedPlace> place_columns() {
    static constexpr auto columns = std::to_array<ResultColumn<ReachedPlace>>({
        {"x", "The origin on first arrival, x",
         [](const ReachedPlace& place) -> Cell { return place.origin.x + 0.0F; }},
        {"y", "Its y", [](const ReachedPlace& place) -> Cell { return place.origin.y + 0.0F; }},
        {"z", "Its z", [](const ReachedPlace& place) -> Cell { return place.origin.z + 0.0F; }},
        {"time", "The earliest arrival found", [](const ReachedPlace& place) -> Cell { return place.time; }},
        {"kind", "`ground`, `ramp`, `water`, `ladder` or `leak`",
         [](const ReachedPlace& place) -> Cell {
             return std::string(place_kind_names[static_cast<std::size_t>(place.kind)]);
         }},
        {"name", "The trace's `ground` there",
         [](const ReachedPlace& place) -> Cell { return std::string(place.name); }},
    });
    return columns;
}

}  // namespace pmsim
