#include "scenario/readers/shape_reader.hpp"

namespace pmsim {
namespace {

const Settings& plane_keys() {
    static const Settings keys{
        {"normal", Setting::Kind::vector, "Points out of the shape; any length"},
        {.name = "dist", .help = "The shape is where normal · p ≤ dist", .range = {-1e30, 1e30}},
    };
    return keys;
}

Shape read_shape(const Node& node) {
    const std::optional<Node> planes = node.find("planes");
    const std::optional<Node> points = node.find("points");
    const bool is_box = node.has("mins") || node.has("maxs") || node.has("descends");
    if ((is_box ? 1 : 0) + (planes ? 1 : 0) + (points ? 1 : 0) != 1)
        node.fail("expected one shape: mins and maxs, or planes, or points");
    if (planes) {
        std::vector<Plane> list;
        for (const Node& plane : planes->items())
            list.push_back({plane.at("normal").vector(), plane.at("dist").number()});
        return make_intersection(list);
    }
    if (points) {
        std::vector<Vec3d> list;
        for (const Node& point : points->items()) list.push_back(point.vector());
        return make_convex_hull(list);
    }
    const Box64 bounds{node.at("mins").vector(), node.at("maxs").vector()};
    const std::optional<Node> descends = node.find("descends");
    return descends ? make_wedge(bounds, static_cast<Direction>(descends->choice())) : make_box(bounds);
}

}  // namespace

const Settings& shape_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {"name", text, "Shown in the `ground` column while the player stands on it"},
        {"mins", vector, "A box's lowest corner"},
        {"maxs", vector, "A box's highest corner"},
        {.name = "descends",
         .kind = choice,
         .help = "Cuts the box to a wedge whose top falls this way",
         .choices = std::span(direction_names).first(4)},
        {.name = "planes",
         .kind = list,
         .help = "In place of a box: all that is behind these planes",
         .members = plane_keys},
        {"points", other, "In place of a box: the convex hull of these points, each `[x, y, z]`"},
    };
    return keys;
}

Volume read_volume(const Node& node) {
    const std::optional<Node> name = node.find("name");
    Volume volume{name ? name->text() : "", node.blame([&] { return read_shape(node); })};
    const Range range;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!is_within(volume.shape.bounds.mins[axis], range) || !is_within(volume.shape.bounds.maxs[axis], range)) {
            node.fail("the shape is past the limit on coordinates, " + describe(range));
        }
    }
    return volume;
}

}  // namespace pmsim
