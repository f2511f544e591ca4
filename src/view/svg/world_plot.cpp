#include "view/svg/world_plot.hpp"

#include <algorithm>

#include "math/arithmetic.hpp"

namespace pmsim::view::svg {
namespace {

constexpr std::size_t most_faces_drawn = 4000;
/// Half the player's width: what lies this near to the path is part of its story.
constexpr double nearby = 17;
constexpr double figure_margin = 0.03;

bool faces_away(const Face& face, const Projection& view) {
    const Vec3d normal = area_vector(face.corners);
    // Seen edge on, a map's face is all that there is of a wall or a floor, but a brush has better ones.
    return face.is_solid() && face.kind != Face::Kind::brush ? view.toward_eye(normal) < 0
                                                             : view.toward_eye(normal) <= 0;
}

}  // namespace

WorldPlot::WorldPlot(pugi::xml_node parent, const Area& area, const Framing& framing)
    : view_(framing.view),
      scale_(framing.scale),
      window_(window_round(framing.subject, Plot::inside(area, 36), framing.room)),
      plot_(parent, Plot::inside(area, 36), scale_of(view_.across, framing.unit), scale_of(view_.up, framing.unit)) {}

void WorldPlot::draw_world(const std::vector<Face>& world) const {
    std::vector<const Face*> faces;
    for (const Face& face : world) {
        if (touches(widen(face.owner), window_) && !faces_away(face, view_)) faces.push_back(&face);
    }
    // Solids from the farthest to the nearest, and then what can be seen through.
    std::ranges::stable_sort(faces, {}, [&](const Face* face) {
        return std::pair(!face->is_solid(), view_.toward_eye(widen(face->corners.front())));
    });
    const pugi::xml_node group = clipped_group();
    for (const Face* face : std::span(faces).last(std::min(faces.size(), most_faces_drawn)))
        add(group, "path", {{"class", face_kind_names[static_cast<int>(face->kind)]}, {"d", outline_of(*face)}});
}

pugi::xml_node WorldPlot::clipped_group() const {
    const Area& area = plot_.area();
    const pugi::xml_node clip = add(plot_.node(), "clipPath", {{"id", "world"}});
    add(clip, "rect", {{"x", area.left}, {"y", area.top}, {"width", area.width}, {"height", area.height}});
    return add(plot_.node(), "g", {{"clip-path", "url(#world)"}});
}

std::string WorldPlot::outline_of(const Face& face) const {
    std::vector<Point> rim;
    rim.reserve(face.corners.size());
    for (const Vec3& corner : face.corners) rim.push_back(at(widen(corner)));
    return line_through(rim) + "Z";
}

/// It leaves out roofs, and from the side all that the subject does not pass through.
Box64 WorldPlot::window_round(const Box64& subject, const Area& area, double room) const {
    const auto size = [&](std::size_t axis) {
        return Span{subject.mins[axis] - room, subject.maxs[axis] + room}.padded(figure_margin).size();
    };
    const double per_pixel = std::max(size(view_.across) / area.width, size(view_.up) / area.height);
    Vec3d half;
    half[view_.across] = per_pixel * area.width / 2;
    half[view_.up] = per_pixel * area.height / 2;
    half[view_.out] = (subject.maxs - subject.mins)[view_.out] / 2 + nearby;
    const Vec3d centre = (subject.mins + subject.maxs) / 2;
    Box64 window = grown(Box64{centre, centre}, half);
    if (view_.is_from_above()) window.mins.z = -limits::magnitude * scale_;
    return window;
}

Scale WorldPlot::scale_of(std::size_t axis, const std::string& unit) const {
    std::string title = "xyz"[axis] + (unit.empty() ? "" : " (" + unit + ")");
    if (axis == view_.up) title += view_.is_from_above() ? ", from above" : ", from the side";
    return {title, {window_.mins[axis] / scale_, window_.maxs[axis] / scale_}};
}

}  // namespace pmsim::view::svg
