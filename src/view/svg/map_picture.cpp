#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "math/arithmetic.hpp"
#include "view/style.hpp"
#include "view/svg/world_plot.hpp"

namespace pmsim::view::svg {
namespace {

constexpr std::size_t most_floors_drawn = 20'000;
constexpr std::string_view start_glyph = other_glyphs[0];

struct Floor {
    const Face* face;
    double height;
    double area;      ///< As seen from above.
    bool is_painted;  ///< By its height. Otherwise it is not solid, or is the top of a wall that the cut goes through.
};

/// The faces that look up and are under the cut, in the order to paint them in. Of too many, the largest.
std::vector<Floor> floors_of(const MapFigure& figure, Canvas& canvas) {
    std::vector<Floor> floors;
    for (const Face& face : figure.faces) {
        const float height = centre_of(bounds_of_corners(face.corners)).z;
        const float cut = figure.cut.value_or(figure.bounds.maxs.z);
        const double area = area_vector(face.corners).z;
        if (area > 0.01 && face.owner.mins.z <= cut)
            floors.push_back({&face, widen(height) / figure.scale, area, face.is_solid() && height <= cut});
    }
    if (floors.size() > most_floors_drawn) {
        canvas.add_note(fmt::format("Only the {} largest of {} faces are drawn.", with_commas(most_floors_drawn),
                                    with_commas(floors.size())));
        std::ranges::stable_sort(floors, std::greater{}, &Floor::area);
        floors.resize(most_floors_drawn);
    }
    std::ranges::stable_sort(floors, {}, &Floor::height);
    return floors;
}

}  // namespace

std::string picture_of(const MapFigure& figure) {
    const std::string unit = figure.scale == 1 ? "u" : "m";
    Canvas canvas(figure);
    if (figure.cut)
        canvas.add_note(fmt::format("What is above z = {:.6g} is left out.", widen(*figure.cut) / figure.scale));
    const std::vector<Floor> floors = floors_of(figure, canvas);
    std::vector<double> heights;
    for (const Floor& floor : floors) {
        if (floor.is_painted) heights.push_back(floor.height);
    }
    const Span span = Span::of(heights);
    canvas.key_ramp("z", span, unit);
    for (const Face::Kind kind : {Face::Kind::water, Face::Kind::ladder, Face::Kind::trigger}) {
        const std::string_view name = face_kind_names[static_cast<int>(kind)];
        if (std::ranges::any_of(floors, [&](const Floor& floor) { return floor.face->kind == kind; }))
            canvas.key_glyph("M-5-5h10v10h-10Z", name, name);
    }
    if (std::ranges::count(figure.things, "start", &Thing::role) > 0) canvas.key_glyph(start_glyph, "start", "mark");

    const Vec3d size = widen(figure.bounds.maxs - figure.bounds.mins) + Vec3d{1, 1, 0};
    const Area area = canvas.take_rest(std::round(std::clamp(size.y / size.x, 0.25, 1.0) * Canvas::width));
    const WorldPlot world(canvas.root(), area, {widen(figure.bounds), from_above, figure.scale, 0, unit});
    const pugi::xml_node node = world.plot().node();
    for (const auto& [face, height, extent, is_painted] : floors) {
        const std::string outline = world.outline_of(*face);
        if (is_painted) {
            add(node, "path", {{"class", "level"}, {"fill", ramp_colour(span.share(height))}, {"d", outline}});
        } else {
            add(node, "path", {{"class", face_kind_names[static_cast<int>(face->kind)]}, {"d", outline}});
        }
    }
    world.plot().draw_axes();
    for (const Thing& thing : figure.things) {
        if (thing.role == "start")
            add_glyph(node, start_glyph, world.at(widen(centre_of(thing.bounds))), {"class", "mark"});
    }
    return canvas.text();
}

}  // namespace pmsim::view::svg
