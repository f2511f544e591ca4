#include "view/svg/path_plot.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engines/goldsrc/collision/basis.hpp"
#include "math/arithmetic.hpp"
#include "view/style.hpp"

namespace pmsim::view::svg {
namespace {

constexpr std::size_t most_faces_drawn = 4000;
constexpr std::size_t most_markers_of_kind = 60;
/// A path is cut into pieces of one colour, and this many shades look smooth.
constexpr double shades = 48;
/// Half the player's width: what lies this near to the path is part of its story.
constexpr double nearby = 17;
constexpr double figure_margin = 0.03;

/// Which coordinates run across the picture, up it, and out of it.
struct Projection {
    std::size_t across;
    std::size_t up;
    std::size_t out;

    [[nodiscard]] bool is_from_above() const { return out == 2; }
    /// Seen from the side with x to the right, y runs into the picture.
    [[nodiscard]] double toward_eye(const Vec3d& vector) const { return out == 1 ? -vector[out] : vector[out]; }
};

Projection projection_for(const Vec3d& size) {
    if (std::min(size.x, size.y) > size.z || size.z == 0) return {0, 1, 2};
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

bool faces_away(const Face& face, const Projection& view) {
    Vec3d normal;
    const Vec3d apex = widen(face.corners.front());
    for (std::size_t i = 2; i < face.corners.size(); ++i)
        normal += cross(widen(face.corners[i - 1]) - apex, widen(face.corners[i]) - apex);
    // Seen edge on, a map's face is all that there is of a wall or a floor, but a brush has better ones.
    return face.kind == Face::Kind::surface ? view.toward_eye(normal) < 0 : view.toward_eye(normal) <= 0;
}

/// `home` is the origin of the face's entity in the file.
Face placed_face(Face face, const Vec3& home, const Placement& placement) {
    const goldsrc::Basis basis = goldsrc::Basis::of(placement.angles);
    const auto place = [&](const Vec3& point) { return placement.origin + basis.outward(point - home); };
    for (Vec3& corner : face.corners) corner = place(corner);
    const auto [low, high] = face.owner;
    face.owner = {place(low), place(low)};
    for (int bits = 1; bits < 8; ++bits) {
        const Vec3 corner = place(
            {((bits & 1) != 0 ? high : low).x, ((bits & 2) != 0 ? high : low).y, ((bits & 4) != 0 ? high : low).z});
        face.owner = joined(face.owner, {corner, corner});
    }
    return face;
}

/// The faces of the track's world as they are in its row 0.
std::vector<Face> faces_at_start(const Faces& world, const Track& track) {
    std::vector<Face> faces;
    for (const Face& face : world.list) {
        const auto motion = face.entity ? std::ranges::lower_bound(track.motions, *face.entity, {}, &Motion::entity)
                                        : track.motions.end();
        if (motion == track.motions.end() || motion->entity != face.entity) {
            faces.push_back(face);
        } else if (const Placement& start = motion->keys.front().placement; start.is_shown) {
            faces.push_back(placed_face(face, world.origins.at(motion->entity), start));
        }
    }
    return faces;
}

/// Lengths are in Quake units, and the axes are labelled in those of the first track.
class PathPlot {
public:
    PathPlot(pugi::xml_node parent, const Area& area, const RunsFigure& figure, const Box64& paths)
        : view_(projection_for(paths.maxs - paths.mins)),
          scale_(figure.tracks.front().scale()),
          window_(window_round(paths, Plot::inside(area, 36), room_round_paths(figure))),
          plot_(parent, Plot::inside(area, 36), scale_of(view_.across, figure), scale_of(view_.up, figure)) {}

    [[nodiscard]] const Plot& plot() const { return plot_; }
    [[nodiscard]] Point at(const Vec3d& point) const {
        return plot_.at(point[view_.across] / scale_, point[view_.up] / scale_);
    }

    void draw_world(const std::vector<Face>& world) const {
        std::vector<const Face*> faces;
        for (const Face& face : world) {
            if (touches(widen(face.owner), window_) && !faces_away(face, view_)) faces.push_back(&face);
        }
        // Solids from the farthest to the nearest, and then what can be seen through.
        std::ranges::stable_sort(faces, {}, [&](const Face* face) {
            return std::pair(face->kind > Face::Kind::surface, view_.toward_eye(widen(face->corners.front())));
        });
        const Area& area = plot_.area();
        const pugi::xml_node clip = add(plot_.node(), "clipPath", {{"id", "world"}});
        add(clip, "rect", {{"x", area.left}, {"y", area.top}, {"width", area.width}, {"height", area.height}});
        const pugi::xml_node group = add(plot_.node(), "g", {{"clip-path", "url(#world)"}});
        for (const Face* face : std::span(faces).last(std::min(faces.size(), most_faces_drawn))) {
            std::vector<Point> rim;
            rim.reserve(face->corners.size());
            for (const Vec3& corner : face->corners) rim.push_back(at(widen(corner)));
            add(group, "path",
                {{"class", face_kind_names[static_cast<int>(face->kind)]}, {"d", line_through(rim) + "Z"}});
        }
    }

private:
    /// To one scale both ways. It leaves out roofs, and from the side all that the paths do not pass through.
    [[nodiscard]] Box64 window_round(const Box64& paths, const Area& area, double room) const {
        const auto size = [&](std::size_t axis) {
            return Span{paths.mins[axis] - room, paths.maxs[axis] + room}.padded(figure_margin).size();
        };
        const double per_pixel = std::max(size(view_.across) / area.width, size(view_.up) / area.height);
        Vec3d half;
        half[view_.across] = per_pixel * area.width / 2;
        half[view_.up] = per_pixel * area.height / 2;
        half[view_.out] = (paths.maxs - paths.mins)[view_.out] / 2 + nearby;
        const Vec3d centre = (paths.mins + paths.maxs) / 2;
        Box64 window = grown(Box64{centre, centre}, half);
        if (view_.is_from_above()) window.mins.z = -limits::magnitude * scale_;
        return window;
    }

    [[nodiscard]] Scale scale_of(std::size_t axis, const RunsFigure& figure) const {
        std::string title = titled(figure, std::string(1, "xyz"[axis]));
        if (axis == view_.up) title += view_.is_from_above() ? ", from above" : ", from the side";
        return {title, {window_.mins[axis] / scale_, window_.maxs[axis] / scale_}};
    }

    Projection view_;
    double scale_;
    Box64 window_;
    Plot plot_;
};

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
    const Attribute paint =
        figure.tracks.size() > 1 ? Attribute("fill", series_colour(track)) : Attribute("class", "ink");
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
    const PathPlot paths(parent, area, figure, bounds_of_paths(figure).value());
    const auto first = std::ranges::find_if(figure.tracks, [](const Track& track) { return track.world.has_value(); });
    if (first != figure.tracks.end()) paths.draw_world(faces_at_start(figure.worlds.front(), *first));
    paths.plot().draw_axes();
    for (std::size_t i = 0; i < figure.tracks.size(); ++i) {
        const Track& track = figure.tracks[i];
        std::vector<Point> points;
        for (const Vec3d& point : track.path()) points.push_back(paths.at(point));
        draw_path(paths.plot(), track, points, series_colour(i), speeds);
        draw_markers(paths.plot(), figure, i, points);
        if (!figure.difference || figure.difference->track != i || points.empty()) continue;
        const std::vector<double> times = track.sheet.column(figure.axis);
        const Point& place =
            points[std::lower_bound(times.begin(), times.end() - 1, figure.difference->at) - times.begin()];
        add(paths.plot().node(), "circle", {{"class", "difference"}, {"cx", place.x}, {"cy", place.y}, {"r", 9}});
    }
}

}  // namespace pmsim::view::svg
