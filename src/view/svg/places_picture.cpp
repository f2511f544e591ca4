#include <algorithm>
#include <cmath>
#include <map>

#include "math/arithmetic.hpp"
#include "view/style.hpp"
#include "view/svg/world_plot.hpp"

namespace pmsim::view::svg {
namespace {

constexpr double dot_size = 4;

/// Of the places under each dot, a leak or else the highest.
std::vector<const PaintedPlace*> places_in_sight(const PlacesFigure& figure, const WorldPlot& plot) {
    std::map<std::pair<double, double>, const PaintedPlace*> by_dot;
    const auto rank = [](const PaintedPlace* place) { return std::pair(place->is_leak, place->origin.z); };
    for (const PaintedPlace& place : figure.places) {
        const Point at = plot.at(place.origin);
        const PaintedPlace*& shown = by_dot[{std::floor(at.x / dot_size), std::floor(at.y / dot_size)}];
        if (shown == nullptr || rank(&place) > rank(shown)) shown = &place;
    }
    std::vector<const PaintedPlace*> places;
    places.reserve(by_dot.size());
    for (const auto& [dot, place] : by_dot) places.push_back(place);
    return places;
}

}  // namespace

std::string picture_of(const PlacesFigure& figure) {
    constexpr double shade_count = 32;
    Canvas canvas(figure);
    const Span times{figure.places.front().time, figure.places.back().time};
    canvas.key_ramp("time", times, "s");
    if (std::ranges::any_of(figure.places, &PaintedPlace::is_leak)) canvas.key_glyph(leak_glyph, "leak");
    Box64 bounds{figure.places.front().origin, figure.places.front().origin};
    for (const PaintedPlace& place : figure.places) bounds = joined(bounds, {place.origin, place.origin});
    const Vec3d size = bounds.maxs - bounds.mins + Vec3d{108, 108, 0};
    const Area area = canvas.take_rest(std::round(std::clamp(size.y / size.x, 0.25, 1.0) * Canvas::width));
    const WorldPlot world(canvas.root(), area, {bounds, from_above, figure.scale, 54, figure.scale == 1 ? "u" : "m"});
    world.draw_world(figure.world.list);
    world.plot().draw_axes();

    std::map<double, std::vector<Point>> dots_by_shade;
    std::vector<Point> leaks;
    for (const PaintedPlace* place : places_in_sight(figure, world)) {
        std::vector<Point>& dots = dots_by_shade[std::round(times.share(place->time) * shade_count) / shade_count];
        dots.insert(dots.end(), {world.at(place->origin), {empty_cell}});
        if (place->is_leak) leaks.push_back(world.at(place->origin));
    }
    for (const auto& [shade, dots] : dots_by_shade) world.plot().add_line(dots, ramp_colour(shade), dot_size + 1);
    for (const Point& leak : leaks) add_glyph(world.plot().node(), leak_glyph, leak, {"class", "ink"});
    return canvas.text();
}

}  // namespace pmsim::view::svg
