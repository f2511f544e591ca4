// viewer/src/data.ts describes what this writes.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/text/json.hpp"
#include "view/figure.hpp"
#include "view/style.hpp"
#include "world/world.hpp"

namespace pmsim {
namespace view {
namespace {

/// In base64 that is 14 MB, which leaves room for the world within 20.
constexpr CellBudget cells_in_page{.rows = 2'500'000, .motions = 100'000};

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    std::uint32_t pending = 0;
    int bits = 0;
    for (const char byte : bytes) {
        pending = pending << 8 | static_cast<std::uint8_t>(byte);
        for (bits += 8; bits >= 6; bits -= 6) text += digits[pending >> (bits - 6) & 63];
    }
    if (bits > 0) text += digits[pending << (6 - bits) & 63];
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::string packed(const std::vector<double>& values, bool wide = false) {
    std::string bytes;
    for (const double value : values) {
        const std::uint64_t bits =
            wide ? std::bit_cast<std::uint64_t>(value) : std::bit_cast<std::uint32_t>(static_cast<float>(value));
        for (int shift = 0; shift < (wide ? 64 : 32); shift += 8) bytes += static_cast<char>(bits >> shift);
    }
    return base64(bytes);
}

std::string packed_column(std::vector<double> cells, bool wide = false) {
    // Zero loses its sign, as in a trace.
    for (double& cell : cells) cell = cell == 0 ? 0 : cell;
    const auto is_as_first = [&](double cell) { return std::isnan(cell) ? std::isnan(cells[0]) : cell == cells[0]; };
    if (std::ranges::all_of(cells, is_as_first)) cells.resize(1);
    return packed(cells, wide);
}

/// An axis keeps its texts as they are. Any other field is left with those that its rows still use.
Json column_json(const Sheet& sheet, const Field& field, bool is_axis) {
    std::vector<double> cells = sheet.column(field.name);
    const bool wide = field.type == Field::Type::wide;
    Json column{{"name", field.name}, {"help", field.help}, {"wide", wide}};
    if (field.type == Field::Type::text) {
        Field used = is_axis ? field : Field(field.name, field.type);
        for (double& cell : cells) cell = used.intern(field.text_of(cell));
        column["texts"] = used.texts();
    }
    column["values"] = packed_column(std::move(cells), wide);
    return column;
}

Json table_json(const Sheet& sheet, std::size_t axis_count = 0) {
    Json columns = Json::array();
    for (const Field& field : sheet.fields) columns.push_back(column_json(sheet, field, columns.size() < axis_count));
    return {{"rows", sheet.rows.size()}, {"columns", std::move(columns)}};
}

void append_point(std::vector<double>& numbers, const Vec3& point) {
    numbers.insert(numbers.end(), {point.x, point.y, point.z});
}

Json motion_json(const Motion& motion) {
    std::vector<double> rows;
    std::vector<double> glides;
    std::array<std::vector<double>, std::tuple_size_v<Channels>> channels;
    for (const KeyFrame& key : motion.keys) {
        rows.push_back(key.row);
        glides.push_back(key.glides ? 1 : 0);
        const Channels values = channels_of(key.placement);
        for (std::size_t i = 0; i < values.size(); ++i) channels[i].push_back(values[i]);
    }
    Json json{{"entity", motion.entity}, {"rows", packed(rows)}, {"glides", packed_column(std::move(glides))}};
    for (std::vector<double>& channel : channels) json["channels"].push_back(packed_column(std::move(channel)));
    return json;
}

Json track_json(const Track& track, std::size_t position) {
    std::vector<Box> boxes;
    std::vector<double> box_of_row;
    for (const Sample& row : track.sheet.rows) {
        const auto place = static_cast<std::size_t>(std::ranges::find(boxes, row.body) - boxes.begin());
        if (place == boxes.size()) boxes.push_back(row.body);
        box_of_row.push_back(static_cast<double>(place));
    }
    std::vector<double> bodies;
    for (const Box& box : boxes) {
        if (box == Box{}) break;
        append_point(bodies, box.mins);
        append_point(bodies, box.maxs);
    }
    Json motions = Json::array();
    for (const Motion& motion : track.motions) motions.push_back(motion_json(motion));
    return {{"label", track.label},
            {"colour", series_colour(position)},
            {"table", table_json(track.sheet)},
            {"scale", track.scale()},
            {"bodies", packed(bodies)},
            {"body", packed_column(std::move(box_of_row))},
            {"world", track.world ? Json(*track.world) : Json()},
            {"motions", std::move(motions)}};
}

Json layers_json(const std::vector<const Face*>& faces) {
    Json layers = Json::array();
    for (std::size_t kind = 0; kind < face_kind_names.size(); ++kind) {
        std::vector<double> corners;
        std::vector<double> sizes;
        for (const Face* face : faces) {
            if (face->kind != static_cast<Face::Kind>(kind)) continue;
            for (const Vec3& corner : face->corners) append_point(corners, corner);
            sizes.push_back(static_cast<double>(face->corners.size()));
        }
        if (!sizes.empty())
            layers.push_back({{"kind", face_kind_names[kind]}, {"corners", packed(corners)}, {"sizes", packed(sizes)}});
    }
    return layers;
}

/// An entity that no run moves is drawn with the rest of the world, which is quicker.
Json world_json(const RunsFigure& figure, std::size_t world) {
    std::set<std::uint32_t> moved;
    for (const Track& track : figure.tracks) {
        if (track.world != world) continue;
        for (const Motion& motion : track.motions) moved.insert(motion.entity);
    }
    const Faces& faces = figure.worlds[world];
    std::vector<const Face*> still;
    std::map<std::uint32_t, std::vector<const Face*>> moving;
    for (const Face& face : faces.list)
        (face.entity && moved.contains(*face.entity) ? moving[*face.entity] : still).push_back(&face);
    Json movers = Json::array();
    for (const auto& [entity, own] : moving) {
        const Vec3& origin = faces.origins.at(entity);
        movers.push_back(
            {{"entity", entity}, {"origin", {origin.x, origin.y, origin.z}}, {"layers", layers_json(own)}});
    }
    return {{"layers", layers_json(still)}, {"movers", std::move(movers)}};
}

Json caption_json(const char* kind, const Caption& caption) {
    return {{"kind", kind},           {"title", caption.title}, {"facts", caption.subtitle()},
            {"notes", caption.notes}, {"plots", caption.plots}, {"ramp", ramp_colours}};
}

Json figure_json(const RunsFigure& figure) {
    Json page = caption_json("runs", figure);
    page["axis"] = figure.axis;
    page["units"] = Json::object();
    page["runs"] = page["worlds"] = page["glyphs"] = Json::array();
    for (const Track& track : figure.tracks) {
        page["runs"].push_back(track_json(track, page["runs"].size()));
        for (const Field& field : track.sheet.fields) {
            if (const std::string unit = figure.unit_of(field.name); !unit.empty()) page["units"][field.name] = unit;
        }
    }
    for (std::size_t i = 0; i < figure.worlds.size(); ++i) page["worlds"].push_back(world_json(figure, i));
    for (const Marker& marker : figure.markers())
        page["glyphs"].push_back({{"event", marker.name}, {"path", marker.glyph}});
    const auto& difference = figure.difference;
    page["difference"] =
        difference ? Json{{"text", difference->text}, {"at", difference->at}, {"run", difference->track}} : Json();
    return page;
}

Json figure_json(const SweepFigure& figure) {
    Json page = caption_json("sweep", figure);
    page["table"] = table_json(figure.sheet, figure.axes.size());
    for (std::size_t i = 0; i < figure.axes.size(); ++i)
        page["axes"].push_back({{"name", figure.sheet.fields[i].name}, {"numeric", figure.axes[i].has_value()}});
    page["heatMap"] = figure.heat_map;
    page["colours"] = series_colours;
    return page;
}

Json figure_json(const PlacesFigure& figure) {
    std::vector<double> origins;
    std::vector<double> times;
    std::vector<double> leaks;
    for (const PaintedPlace& place : figure.places) {
        if (place.is_leak) leaks.push_back(static_cast<double>(times.size()));
        append_point(origins, narrow(place.origin));
        times.push_back(place.time);
    }
    std::vector<const Face*> faces;
    faces.reserve(figure.world.list.size());
    for (const Face& face : figure.world.list) faces.push_back(&face);
    Json page = caption_json("places", figure);
    page.update({{"origins", packed(origins)},
                 {"times", packed(times)},
                 {"leaks", packed(leaks)},
                 {"scale", figure.scale},
                 {"world", {{"layers", layers_json(faces)}, {"movers", Json::array()}}}});
    return page;
}

}  // namespace
}  // namespace view

std::string view_as_html(ViewRequest request, std::string_view page) {
    const Json data = std::visit([](const auto& figure) { return view::figure_json(figure); },
                                 view::figure_of(std::move(request), view::cells_in_page));
    constexpr std::string_view slot = "{{data}}";
    const std::size_t at = page.find(slot);
    std::string html(page.substr(0, at));
    // Only a < can end the script element or open a comment in it, and JSON has one only within a string.
    for (const char letter : data.dump(-1, ' ', false, Json::error_handler_t::replace)) {
        if (letter == '<') {
            html += "\\u003c";
        } else {
            html += letter;
        }
    }
    return html.append(page.substr(at + slot.size()));
}

}  // namespace pmsim
