// viewer/src/data.ts describes what this writes.
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/text/json.hpp"
#include "view/figure.hpp"
#include "view/page/packing.hpp"
#include "view/page/world_data.hpp"
#include "view/style.hpp"
#include "world/world.hpp"

namespace pmsim {
namespace view {
namespace {

/// In base64 that is 14 MB, which leaves room for the world within 20.
constexpr CellBudget cells_in_page{.rows = 2'500'000, .motions = 100'000};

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

Json track_json(const Track& track, const std::string& colour) {
    std::vector<Box> boxes;
    std::vector<double> box_of_row;
    std::vector<double> teleports;
    for (const Sample& row : track.sheet.rows) {
        if (row.events.has(Event::teleport)) teleports.push_back(static_cast<double>(box_of_row.size()));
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
            {"colour", colour},
            {"table", table_json(track.sheet)},
            {"scale", track.scale()},
            {"bodies", packed(bodies)},
            {"body", packed_column(std::move(box_of_row))},
            {"teleports", packed(teleports)},
            {"world", track.world ? Json(*track.world) : Json()},
            {"motions", std::move(motions)}};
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
    page["runs"] = page["worlds"] = page["glyphs"] = page["differences"] = Json::array();
    for (const Track& track : figure.tracks) {
        page["runs"].push_back(track_json(track, series_colour(page["runs"].size(), figure.tracks.size())));
        for (const Field& field : track.sheet.fields) {
            if (const std::string unit = figure.unit_of(field.name); !unit.empty()) page["units"][field.name] = unit;
        }
    }
    for (std::size_t i = 0; i < figure.worlds.size(); ++i) page["worlds"].push_back(world_json(figure, i));
    for (const Marker& marker : figure.markers())
        page["glyphs"].push_back({{"event", marker.name}, {"path", marker.glyph}});
    for (const auto& [text, at, track, quoted] : figure.differences)
        page["differences"].push_back({{"text", text}, {"at", at}, {"run", track}, {"quoted", quoted}});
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
    Json page = caption_json("places", figure);
    page.update({{"origins", packed(origins)},
                 {"times", packed(times)},
                 {"leaks", packed(leaks)},
                 {"scale", figure.scale},
                 {"leakGlyph", leak_glyph},
                 {"world", still_world_json(figure.world.list)}});
    return page;
}

Json figure_json(const MapFigure& figure) {
    Json page = caption_json("map", figure);
    page.update(map_json(figure));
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
