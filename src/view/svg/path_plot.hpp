#pragma once

#include <optional>

#include "view/svg/plot.hpp"

namespace pmsim::view::svg {

/// The paths' height over their width, as `draw_paths` will show them. Nothing if there are none.
std::optional<double> paths_aspect(const RunsFigure& figure);

/// The paths in their world, from above, or from the side if that shows more. With `speeds`, they are coloured by it.
void draw_paths(pugi::xml_node parent, const Area& area, const RunsFigure& figure, const std::optional<Span>& speeds);

/// "speed (u/s)".
std::string titled(const RunsFigure& figure, const std::string& column);

/// Marks the events of one of the figure's tracks. `points` has the place of each of its rows.
void draw_markers(const Plot& plot, const RunsFigure& figure, std::size_t track, const std::vector<Point>& points);

}  // namespace pmsim::view::svg
