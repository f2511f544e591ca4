#include "support/map_builder.hpp"

#include "core/text.hpp"
#include "math/arithmetic.hpp"
#include "support/blob.hpp"

namespace pmsim::test {
namespace {

/// Adds a record of zeros, and returns its number.
std::int64_t new_record(std::string& lump, std::size_t size) {
    lump.append(size, '\0');
    return static_cast<std::int64_t>(lump.size() / size) - 1;
}

std::int64_t add_plane(std::string& planes, std::size_t axis, float dist) {
    const std::int64_t number = new_record(planes, 20);
    put_float(planes, 20 * number + 4 * axis, 1);
    put_float(planes, 20 * number + 12, dist);
    put_size(planes, 20 * number + 16, axis);
    return number;
}

std::int64_t leaf_of(BspBuilder& bsp, Hull hull, Contents contents) {
    if (hull != Hull::point) return static_cast<std::int64_t>(contents);
    const std::int64_t number = new_record(bsp.lumps[BspBuilder::leaves], 28);
    put_whole(bsp.lumps[BspBuilder::leaves], 28 * number, static_cast<std::int64_t>(contents));
    return -1 - number;
}

/// Six nodes for each block, whose outer sides all lead to the next block. Returns the root.
std::int64_t add_tree(BspBuilder& bsp, Hull hull, const std::vector<BspBuilder::Block>& blocks) {
    std::string& lump = bsp.lumps[hull == Hull::point ? BspBuilder::nodes : BspBuilder::clip_nodes];
    const std::size_t size = hull == Hull::point ? 24 : 8;
    std::int64_t outside = leaf_of(bsp, hull, Contents::empty);
    for (const auto& [box, contents] : blocks) {
        if (hull != Hull::point && contents != Contents::solid) continue;
        const Box room = grown(box, half_extents(hull));
        std::int64_t inside = leaf_of(bsp, hull, contents);
        for (std::size_t side = 0; side < 6; ++side) {
            const bool is_high = side % 2 == 0;
            const std::int64_t node = new_record(lump, size);
            const float dist = (is_high ? room.maxs : room.mins)[side / 2];
            put_whole(lump, size * node, add_plane(bsp.lumps[BspBuilder::planes], side / 2, dist));
            put_whole(lump, size * node + 4, is_high ? outside : inside, 2);
            put_whole(lump, size * node + 6, is_high ? inside : outside, 2);
            inside = node;
        }
        outside = inside;
    }
    return outside;
}

void add_top_face(BspBuilder& bsp, const Box& box) {
    auto& lumps = bsp.lumps;
    const std::array<Vec3, 4> clockwise{{{box.mins.x, box.mins.y, box.maxs.z},
                                         {box.mins.x, box.maxs.y, box.maxs.z},
                                         box.maxs,
                                         {box.maxs.x, box.mins.y, box.maxs.z}}};
    const std::int64_t face = new_record(lumps[BspBuilder::faces], 20);
    put_whole(lumps[BspBuilder::faces], 20 * face + 4, 4 * face);
    put_whole(lumps[BspBuilder::faces], 20 * face + 8, 4, 2);
    lumps[BspBuilder::placements].resize(40);
    for (std::int64_t i = 0; i < 4; ++i) {
        const std::int64_t corner = 4 * face + i;
        put_vector(lumps[BspBuilder::vertices], 12 * corner, clockwise[i]);
        put_whole(lumps[BspBuilder::edges], 4 * corner, corner, 2);
        put_whole(lumps[BspBuilder::edges], 4 * corner + 2, 4 * face + (i + 1) % 4, 2);
        put_whole(lumps[BspBuilder::face_edges], 4 * corner, corner);
    }
}

}  // namespace

std::string box_brush(const Box& box, std::string_view texture) {
    std::string text = "{\n";
    for (std::size_t side = 0; side < 6; ++side) {
        const bool is_high = side % 2 == 0;
        const Vec3 corner = is_high ? box.maxs : box.mins;
        std::array points{corner, corner, corner};
        points[is_high ? 0 : 2][(side / 2 + 1) % 3] += 1;
        points[is_high ? 2 : 0][(side / 2 + 2) % 3] += 1;
        for (const Vec3& point : points)
            text += "( " + to_text(point.x) + " " + to_text(point.y) + " " + to_text(point.z) + " ) ";
        text.append(texture).append(" 0 0 0 1 1\n");
    }
    return text + "}\n";
}

std::string BspBuilder::add_model(const std::vector<Block>& blocks) {
    const std::int64_t number = new_record(lumps[models], 64);
    const std::size_t at = 64 * number;
    const std::size_t first_face = lumps[faces].size() / 20;
    Box bounds = blocks.front().box;
    for (const Block& block : blocks) {
        bounds = joined(bounds, block.box);
        if (block.contents == Contents::solid) add_top_face(*this, block.box);
    }
    put_vector(lumps[models], at, bounds.mins);
    put_vector(lumps[models], at + 12, bounds.maxs);
    put_whole(lumps[models], at + 36, add_tree(*this, Hull::point, blocks));
    put_whole(lumps[models], at + 40, add_tree(*this, Hull::standing, blocks));
    put_whole(lumps[models], at + 44, -1);
    put_whole(lumps[models], at + 48, add_tree(*this, Hull::ducked, blocks));
    put_size(lumps[models], at + 56, first_face);
    put_size(lumps[models], at + 60, lumps[faces].size() / 20 - first_face);
    return "*" + std::to_string(number);
}

std::string BspBuilder::bytes() const {
    std::string file(4 + 8 * lumps.size(), '\0');
    put_whole(file, 0, 30);
    for (std::size_t i = 0; i < lumps.size(); ++i) {
        put_size(file, 4 + 8 * i, file.size());
        put_size(file, 8 + 8 * i, lumps[i].size());
        file += lumps[i];
    }
    return file;
}

BspBuilder sample_bsp() {
    BspBuilder bsp;
    bsp.add_model({{{{-512, -512, -16}, {512, 512, 0}}}, {{{256, -512, 0}, {512, 512, 128}}, Contents::water}});
    bsp.add_model({{{{-512, 200, 0}, {512, 216, 128}}}});
    bsp.lumps[BspBuilder::entities] = R"({ "classname" "worldspawn" }
{ "classname" "info_player_start" "origin" "-200 0 36" }
{ "classname" "func_wall" "model" "*1" "targetname" "wall" }
)";
    return bsp;
}

}  // namespace pmsim::test
