#include "view/svg/path_plot.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "math/arithmetic.hpp"
#include "view/style.hpp"
#include "view/svg/world_plot.hpp"

namespace pmsim::view::svg {
namespace {

constexpr std::size_t most_markers_of_kind = 60;
/// A path is cut into pieces of one colour, and this many shades look smooth.
constexpr double shades = 48;

Projection projection_for(const Vec3d& size) {
    if (std::min(size.x, size.y) > size.z || size.z == 0) return from_above;
    return size.x >= size.y ? Projection{0, 2, 1} : Projection{1, 2, 0};
}

std::optional<Box64> bounds_of_paths(const RunsFigure& figure) {
    std::optional<Box64> bounds;
    for (const Track& track : figure.tracks) {
        for (const Vec3d& point : track.path()) bounds = joined(bounds.value_or(Box64{point, point}), {point, point});
    }
    return bounds;
}

/// Enough to bring in the floor, if there is one.
double room_round_paths(const RunsFigure& figure) { return figure.worlds.empty() ? 0 : 54; }

/// The faces of the track's world as they are in its row 0.
std::vector<Face> faces_at_start(const Faces& world, const Track& track) {
    std::map<std::uint32_t, Placement> placements;
    for (const Motion& motion : track.motions) placements.emplace(motion.entity, motion.keys.front().placement);
    return placed_faces(world, placements);
}

void draw_path(const Plot& plot, const Track& track, const std::vector<Point>& points, std::string_view plain,
               const std::optional<Span>& speeds) {
    const std::vector<double> speed = track.sheet.column("speed");
    std::vector<Point> piece;
    std::string colour;
    for (std::size_t row = 0; row < points.size(); ++row) {
        const std::string wanted =
            speeds ? ramp_colour(std::round(speeds->share(speed[row]) * shades) / shades) : std::string(plain);
        if (track.sheet.rows[row].events.has(Event::teleport)) piece.push_back({empty_cell});
        if (wanted != colour && !piece.empty()) {
            plot.add_line(piece, colour, 3);
            piece = {piece.back()};
        }
        colour = wanted;
        piece.push_back(points[row]);
    }
    plot.add_line(piece, colour, speeds ? 3 : 2);
}

}  // namespace

std::string titled(const RunsFigure& figure, const std::string& column) {
    const std::string unit = column == "time" ? "s" : figure.unit_of(column);
    return unit.empty() ? column : fmt::format("{} ({})", column, unit);
}

void draw_markers(const Plot& plot, const RunsFigure& figure, std::size_t track, const std::vector<Point>& points) {
    const Attribute paint = figure.tracks.size() > 1 ? Attribute("fill", series_colour(track, figure.tracks.size()))
                                                     : Attribute("class", "ink");
    for (const Marker& marker : figure.markers()) {
        std::vector<Point> places;
        for (std::size_t row = 0; row < points.size(); ++row) {
            if (figure.tracks[track].sheet.rows[row].events.has(marker.event) && std::isfinite(points[row].y))
                places.push_back(points[row]);
        }
        if (places.size() > most_markers_of_kind) continue;
        for (const Point& place : places) add_glyph(plot.node(), marker.glyph, place, paint);
    }
}

std::optional<double> paths_aspect(const RunsFigure& figure) {
    const std::optional<Box64> bounds = bounds_of_paths(figure);
    if (!bounds) return std::nullopt;
    const Vec3d size = bounds->maxs - bounds->mins;
    const Projection view = projection_for(size);
    const double room = 2 * room_round_paths(figure);
    return size[view.across] > 0 ? (size[view.up] + room) / (size[view.across] + room) : 1;
}

void draw_paths(pugi::xml_node parent, const Area& area, const RunsFigure& figure, const std::optional<Span>& speeds) {
    const Box64 bounds = bounds_of_paths(figure).value();
    const WorldPlot paths(parent, area,
                          {bounds, projection_for(bounds.maxs - bounds.mins), figure.tracks.front().scale(),
                           room_round_paths(figure), figure.unit_of("x")});
    const auto first = std::ranges::find_if(figure.tracks, [](const Track& track) { return track.world.has_value(); });
    if (first != figure.tracks.end()) paths.draw_world(faces_at_start(figure.worlds.front(), *first));
    paths.plot().draw_axes();
    for (std::size_t i = 0; i < figure.tracks.size(); ++i) {
        const Track& track = figure.tracks[i];
        std::vector<Point> points;
        for (const Vec3d& point : track.path()) points.push_back(paths.at(point));
        draw_path(paths.plot(), track, points, series_colour(i, figure.tracks.size()), speeds);
        draw_markers(paths.plot(), figure, i, points);
        for (const Difference& difference : figure.differences) {
            if (difference.track != i || points.empty()) continue;
            const std::vector<double> times = track.sheet.column(figure.axis);
            const Point& place =
                points[std::upper_bound(times.begin() + 1, times.end(), difference.at) - times.begin() - 1];
            add(paths.plot().node(), "circle", {{"class", "difference"}, {"cx", place.x}, {"cy", place.y}, {"r", 9}});
        }
    }
}

}  // namespace pmsim::view::svg
