#include "support/source_map_builder.hpp"

#include <stdexcept>

#include <lzma.h>

#include "math/arithmetic.hpp"
#include "support/blob.hpp"

namespace pmsim::test {
namespace {

/// Adds a record of zeros, and returns where it begins.
std::size_t add_record(std::string& lump, std::size_t size) {
    lump.resize(lump.size() + size);
    return lump.size() - size;
}

void add_short(std::string& lump, std::size_t value) {
    put_whole(lump, lump.size(), static_cast<std::int64_t>(value), 2);
}

std::string static_props(const std::vector<std::uint8_t>& solidities) {
    std::string lump;
    put_whole(lump, 0, 1);
    put_whole(lump, 4 + 128, 0);
    put_size(lump, lump.size(), solidities.size());
    for (const std::uint8_t solidity : solidities) put_whole(lump, add_record(lump, 60) + 30, solidity, 1);
    return lump;
}

}  // namespace

std::string lzma_packed(std::string_view bytes) {
    lzma_options_lzma options{};
    lzma_lzma_preset(&options, 0);
    std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
    std::vector<std::uint8_t> packed(2 * bytes.size() + 64);
    const std::vector<std::uint8_t> plain(bytes.begin(), bytes.end());
    std::size_t end = 5;
    if (lzma_properties_encode(filters.data(), packed.data()) != LZMA_OK ||
        lzma_raw_buffer_encode(filters.data(), nullptr, plain.data(), plain.size(), packed.data(), &end,
                               packed.size()) != LZMA_OK)
        throw std::runtime_error("cannot pack a lump");
    packed.resize(end);
    std::string lump = "LZMA";
    put_size(lump, 4, bytes.size());
    put_size(lump, 8, end - 5);
    return lump.append(packed.begin(), packed.end());
}

std::string SourceMapBuilder::add_model(const std::vector<Block>& blocks) {
    const std::size_t leaf_size = leaf_version == 0 ? 56 : 32;
    const std::size_t leaf = add_record(lumps[leaves], leaf_size);
    put_whole(lumps[leaves], leaf + 24,
              static_cast<std::int64_t>(lumps[leaf_brushes].size() / 2 | blocks.size() << 16));
    for (const auto& [box, contents] : blocks) {
        const std::size_t brush = add_record(lumps[brushes], 12);
        add_short(lumps[leaf_brushes], brush / 12);
        put_size(lumps[brushes], brush, lumps[sides].size() / 8);
        put_whole(lumps[brushes], brush + 4, 6);
        put_whole(lumps[brushes], brush + 8, contents);
        for (std::size_t side = 0; side < 6; ++side) {
            const std::size_t plane = add_record(lumps[planes], 20);
            put_float(lumps[planes], plane + 4 * (side / 2), side % 2 == 0 ? -1.0F : 1.0F);
            put_float(lumps[planes], plane + 12, side % 2 == 0 ? -box.mins[side / 2] : box.maxs[side / 2]);
            put_size(lumps[sides], add_record(lumps[sides], 8), plane / 20);
        }
    }
    const std::size_t node = add_record(lumps[nodes], 32);
    for (const std::size_t child : {4, 8})
        put_whole(lumps[nodes], node + child, -1 - static_cast<std::int64_t>(leaf / leaf_size));
    const std::size_t model = add_record(lumps[models], 48);
    put_size(lumps[models], model + 36, node / 32);
    return "*" + std::to_string(model / 48);
}

void SourceMapBuilder::add_entity(const std::string& classname, const Block& block, const std::string& keys) {
    const std::string model = add_model({block});
    lumps[entities] += R"({"classname" ")" + classname + R"(" "model" ")" + model + "\" " + keys + "}\n";
}

void SourceMapBuilder::add_displacement(const Vec3& corner, float size, int power,
                                        const std::function<float(float, float)>& height) {
    const std::size_t face = add_record(lumps[faces], 56);
    put_size(lumps[faces], face + 4, lumps[face_edges].size() / 4);
    put_whole(lumps[faces], face + 8, 4);
    for (const Vec3& offset : {Vec3{}, Vec3{0, size}, Vec3{size, size}, Vec3{size, 0}}) {
        put_size(lumps[face_edges], lumps[face_edges].size(), lumps[edges].size() / 4);
        put_size(lumps[edges], lumps[edges].size(), lumps[vertices].size() / 12);
        put_vector(lumps[vertices], lumps[vertices].size(), corner + offset);
    }
    const std::size_t record = add_record(lumps[displacements], 176);
    put_vector(lumps[displacements], record, corner);
    put_size(lumps[displacements], record + 12, lumps[offsets].size() / 20);
    put_whole(lumps[displacements], record + 20, power);
    put_whole(lumps[displacements], record + 32, 1);
    put_size(lumps[displacements], record + 36, face / 56);
    const int cells = 1 << power;
    const auto along = [&](int step) { return size * static_cast<float>(step) / static_cast<float>(cells); };
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            const std::size_t offset = add_record(lumps[offsets], 20);
            put_float(lumps[offsets], offset + 8, 1);
            put_float(lumps[offsets], offset + 12, height(corner.x + along(column), corner.y + along(row)));
        }
    }
}

std::string SourceMapBuilder::bytes() const {
    std::string file = "VBSP";
    put_whole(file, 4, version);
    file.resize(1036);
    std::array<std::string, 64> stored = lumps;
    if (!prop_solidities.empty()) {
        const std::string props = static_props(prop_solidities);
        put_whole(stored[game], 0, 1);
        stored[game] += "prps";
        put_whole(stored[game], 8, packs_props ? 1 : 0);
        put_size(stored[game], 12, file.size());
        put_size(stored[game], 16, props.size());
        file += packs_props ? lzma_packed(props) : props;
    }
    for (std::size_t number = 0; number < stored.size(); ++number) {
        put_size(file, 8 + 16 * number, file.size());
        put_size(file, 12 + 16 * number, stored[number].size());
        file += stored[number];
    }
    put_whole(file, 16 + 16 * leaves, leaf_version);
    return file;
}

SourceMapBuilder source_floor() {
    SourceMapBuilder map;
    map.add_model({{{{-4096, -4096, -64}, {4096, 4096, 0}}}});
    map.lumps[SourceMapBuilder::entities] = R"({"classname" "worldspawn"}
        {"classname" "info_player_start" "origin" "-200 0 0" "angles" "0 90 0"})"
                                            "\n";
    return map;
}

SourceMapBuilder sample_source_map() {
    constexpr Box round_start{{-300, -100, 0}, {-150, 100, 100}};
    SourceMapBuilder map = source_floor();
    map.add_displacement({-160, -64, 0}, 128, 2, [](float x, float /*y*/) { return (x + 160) / 4; });
    map.add_entity("func_water", {{{256, -256, 0}, {512, 256, 64}}, 0x20});
    map.add_entity("func_wall", {{{-256, 200, 0}, {256, 232, 128}}, 0x20000001}, R"("targetname" "rungs")");
    map.add_entity("func_brush", {{{-256, -232, 0}, {256, -200, 128}}}, R"("targetname" "wall")");
    map.add_entity("trigger_multiple", {round_start},
                   R"("spawnflags" "1" "OnTrigger" "!activator,AddOutput,targetname ready,0.1,2"
                      "OnEndTouch" "!activator,AddOutput,basevelocity 0 0 300,0,-1")");
    map.add_entity("trigger_push", {round_start}, R"("spawnflags" "1" "filtername" "any")");
    map.add_entity("trigger_teleport", {{{0, -64, 0}, {32, 64, 128}}}, R"("spawnflags" "1" "target" "home")");
    map.lumps[SourceMapBuilder::entities] += R"({"classname" "info_target" "targetname" "home" "origin" "-200 0 8"}
        {"classname" "filter_activator_name" "targetname" "is_ready" "filtername" "rea*"}
        {"classname" "filter_multi" "targetname" "any" "FilterType" "1" "Filter01" "is_ready"})";
    map.prop_solidities = {6, 0, 2};
    return map;
}

}  // namespace pmsim::test
