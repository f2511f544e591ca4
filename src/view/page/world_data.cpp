#include "view/page/world_data.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "view/page/packing.hpp"

namespace pmsim::view {
namespace {

/// -1 for a holder that is no thing.
double place_among(const ThingPlaces& things, const Holder& holder) {
    const auto found = things.find(holder);
    return found != things.end() ? static_cast<double>(found->second) : -1;
}

Json box_json(const Box& box) { return {box.mins.x, box.mins.y, box.mins.z, box.maxs.x, box.maxs.y, box.maxs.z}; }

Json thing_json(const Thing& thing) {
    const auto* number = std::get_if<std::uint32_t>(&thing.holder);
    Json keys = Json::array();
    for (const auto& [key, value] : thing.keys) keys.push_back(Json::array({key, value}));
    return {{"number", number != nullptr ? Json(*number) : Json()},
            {"classname", thing.classname},
            {"name", thing.name},
            {"role", thing.role},
            {"bounds", box_json(thing.bounds)},
            {"keys", std::move(keys)}};
}

Json stance_json(const Stance& stance, const ThingPlaces& things) {
    std::vector<double> numbers;
    for (const Obstacle& obstacle : stance.obstacles) {
        append_point(numbers, obstacle.bounds.mins);
        append_point(numbers, obstacle.bounds.maxs);
        numbers.insert(numbers.end(), {static_cast<double>(obstacle.root), static_cast<double>(obstacle.placement),
                                       place_among(things, obstacle.holder), obstacle.is_trigger ? 1.0 : 0.0});
    }
    return {{"body", box_json(stance.body)}, {"clearance", stance.clearance}, {"obstacles", packed(numbers)}};
}

Json obstacles_json(const Obstacles& obstacles, const ThingPlaces& things) {
    std::vector<double> nodes;
    for (const HullNode& node : obstacles.nodes) {
        append_point(nodes, node.normal);
        nodes.insert(nodes.end(), {node.dist, static_cast<double>(node.front), static_cast<double>(node.back)});
    }
    std::vector<double> placements;
    for (const Placement& placement : obstacles.placements) {
        append_point(placements, placement.origin);
        append_point(placements, placement.angles);
    }
    return {{"nodes", packed(nodes)},
            {"placements", packed(placements)},
            {"standing", stance_json(obstacles.stances[0], things)},
            {"ducked", stance_json(obstacles.stances[1], things)}};
}

}  // namespace

Json layers_json(const std::vector<const Face*>& faces, const ThingPlaces* things) {
    Json layers = Json::array();
    for (std::size_t kind = 0; kind < face_kind_names.size(); ++kind) {
        std::vector<double> corners;
        std::vector<double> sizes;
        std::vector<double> owners;
        for (const Face* face : faces) {
            if (face->kind != static_cast<Face::Kind>(kind)) continue;
            for (const Vec3& corner : face->corners) append_point(corners, corner);
            sizes.push_back(static_cast<double>(face->corners.size()));
            if (things != nullptr) owners.push_back(place_among(*things, face->holder));
        }
        if (sizes.empty()) continue;
        layers.push_back({{"kind", face_kind_names[kind]}, {"corners", packed(corners)}, {"sizes", packed(sizes)}});
        if (things != nullptr) layers.back()["things"] = packed(owners);
    }
    return layers;
}

Json still_world_json(const std::vector<Face>& faces, const ThingPlaces* things) {
    std::vector<const Face*> all;
    all.reserve(faces.size());
    for (const Face& face : faces) all.push_back(&face);
    return {{"layers", layers_json(all, things)}, {"movers", Json::array()}};
}

Json map_json(const MapFigure& figure) {
    ThingPlaces places;
    Json things = Json::array();
    for (const Thing& thing : figure.things) {
        places.emplace(thing.holder, things.size());
        things.push_back(thing_json(thing));
    }
    return {{"scale", figure.scale},
            {"world", still_world_json(figure.faces, &places)},
            {"cut", figure.cut ? Json(*figure.cut) : Json()},
            {"things", std::move(things)},
            {"obstacles", figure.obstacles ? obstacles_json(*figure.obstacles, places) : Json()},
            {"leastFloorRise", figure.least_floor_rise}};
}

}  // namespace pmsim::view
