#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "formats/text/json.hpp"
#include "view/figure.hpp"

// A world as the page takes it.
namespace pmsim::view {

/// The position of each holder among a map's things.
using ThingPlaces = std::map<Holder, std::size_t>;

/// With `things`, each face says which is its own.
Json layers_json(const std::vector<const Face*>& faces, const ThingPlaces* things = nullptr);
Json still_world_json(const std::vector<Face>& faces, const ThingPlaces* things = nullptr);

/// All but its caption.
Json map_json(const MapFigure& figure);

}  // namespace pmsim::view
