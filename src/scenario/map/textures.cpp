#include "scenario/map/textures.hpp"

namespace pmsim::maps {
namespace {

bool has_face(const Brush& brush, std::string_view prefix) {
    return std::ranges::any_of(brush.faces, [&](const Face& face) { return has_prefix(face.texture, prefix); });
}

Flags<Hull> clipped_hulls(const Brush& brush) {
    const bool standing = has_face(brush, "cliphull1");
    const bool ducked = has_face(brush, "cliphull3");
    const bool large = has_face(brush, "cliphull2");
    const bool is_for_all = !standing && !ducked && !large;
    Flags<Hull> hulls;
    // A compiler keeps plain CLIP out of the point hull too, but the reference traces on a .map have it there.
    hulls.set(Hull::point, is_for_all);
    hulls.set(Hull::standing, standing || is_for_all);
    hulls.set(Hull::ducked, ducked || is_for_all);
    hulls.set(Hull::large, large || is_for_all);
    return hulls;
}

}  // namespace

Treatment treatment_of(const Brush& brush, bool is_passable) {
    if (has_face(brush, "clip")) return {Contents::solid, clipped_hulls(brush)};
    const TextureRule* first = &texture_rules.back();
    for (const Face& face : brush.faces) first = std::min(first, &rule_for(face.texture));
    if (first->contents == Contents::empty) return {Contents::empty, {}};
    if (is_passable || first->contents == Contents::translucent || has_face(brush, "noclip") ||
        has_face(brush, "nullnoclip"))
        return {first->contents, {Hull::point}};
    return {first->contents, {Hull::point, Hull::standing, Hull::ducked, Hull::large}};
}

bool is_hinge(const Brush& brush) { return has_face(brush, "origin"); }

bool stays_in_place(std::string_view texture) {
    return has_prefix(texture, "bevel") || has_prefix(texture, "clipbevel");
}

bool keeps_brush_in_place(std::string_view texture) {
    return has_prefix(texture, "bevelbrush") || has_prefix(texture, "clipbevelbrush");
}

}  // namespace pmsim::maps
