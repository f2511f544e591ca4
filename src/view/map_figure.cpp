#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/sim/run.hpp"

#include "math/arithmetic.hpp"
#include "scenario/map/unsimulated.hpp"
#include "view/figure.hpp"
#include "world/world.hpp"

namespace pmsim::view {
namespace {

/// A page with no rows has room for more than one with a path.
constexpr std::size_t faces_in_map = 200'000;

std::map<std::uint32_t, Placement> placements_in(const Frame& row, const World& world) {
    const std::span<const MapEntity> entities = all_or_none(world.entities);
    std::map<std::uint32_t, Placement> placements;
    for (std::uint32_t position = 0; position < entities.size(); ++position) {
        if (drawn_as(entities[position]))
            placements.emplace(position, placement_of(entities[position], row.entities[position]));
    }
    return placements;
}

/// The map's entities in the order of its file, and then the scenario's named shapes.
std::vector<Thing> things_in(const World& world, const std::vector<Face>& faces, double scale) {
    std::map<Holder, Box> drawn;
    for (const Face& face : faces) {
        const Box bounds = bounds_of_corners(face.corners);
        Box& all = drawn.emplace(face.holder, bounds).first->second;
        all = joined(all, bounds);
    }
    std::vector<Thing> things;
    for (const Site& site : world.sites ? world.sites->all() : std::span<const Site>()) {
        const auto [mins, maxs] = site.bounds.value_or(Box64{widen(site.origin), widen(site.origin)});
        const auto found = drawn.find(site.number);
        const Box bounds = found != drawn.end() ? found->second : narrow(Box64{mins * scale, maxs * scale});
        things.push_back({site.number, site.classname, site.name, site.role, bounds, site.keys});
    }
    for (const auto& [holder, bounds] : drawn) {
        const auto* name = std::get_if<std::string>(&holder);
        if (name != nullptr && !name->empty()) things.push_back({holder, "shape", *name, "", bounds});
    }
    return things;
}

bool is_under(const Vec3& point, const Face& face) {
    if (face.owner.mins.z <= point.z || area_vector(face.corners).z <= 0) return false;
    for (std::size_t i = 0; i < face.corners.size(); ++i) {
        const Vec3& from = face.corners[i];
        if (cross(face.corners[(i + 1) % face.corners.size()] - from, point - from).z < 0) return false;
    }
    return true;
}

/// Just under the highest brush that is over the player's head. A compiled map needs none, having no outside.
std::optional<float> cut_under_roof(const std::vector<Face>& faces, const Vec3& head) {
    std::optional<float> cut;
    for (const Face& face : faces) {
        if (face.kind == Face::Kind::brush && is_under(head, face))
            cut = std::max(cut.value_or(head.z), face.owner.mins.z - 1);
    }
    return cut;
}

/// A page is passed on to people who have not seen the program's warnings.
void add_omissions(const Scenario& scenario, MapFigure& figure) {
    for (const std::string& warning : scenario.warnings) {
        if (const std::size_t at = warning.find(maps::not_simulated); at != std::string::npos)
            figure.notes.push_back(fmt::format("Not simulated: {}.", warning.substr(at + maps::not_simulated.size())));
    }
}

void add_map_facts(const ViewRequest& request, const Scenario& scenario, MapFigure& figure) {
    figure.facts.emplace_back(scenario.engine->name);
    for (const auto& [path, value] : request.settings) {
        if (path != "engine") figure.facts.push_back(path + "=" + value);
    }
    if (const auto& sites = scenario.setup.world->sites)
        figure.facts.push_back(with_commas(sites->all().size()) + (sites->all().size() == 1 ? " entity" : " entities"));
    const Vec3d size = widen(figure.bounds.maxs - figure.bounds.mins) / figure.scale;
    figure.facts.push_back(
        fmt::format("{:.6g} × {:.6g} × {:.6g} {}", size.x, size.y, size.z, figure.scale == 1 ? "u" : "m"));
}

}  // namespace

MapFigure map_figure(const ViewRequest& request) {
    const ViewInput& input = request.inputs.front();
    const auto& scenario = std::get<Scenario>(input.content);
    if (!request.plots.empty()) throw Error("--plot: " + input.label + " has no input, so there is nothing to chart");
    Run run(scenario);
    MapFigure figure{{scenario.description.empty() ? input.label : scenario.description}};
    figure.scale = scenario.engine->units_per_length;
    const Vec3d start = widen(run.frame().origin) * figure.scale;
    const Faces world = world_faces(scenario, {start}, faces_in_map);
    if (world.is_partial) figure.notes.emplace_back(partial_world_note);
    add_omissions(scenario, figure);
    const auto placements = placements_in(run.frame(), *scenario.setup.world);
    figure.faces = placed_faces(world, placements);
    if (figure.faces.empty())
        throw Error(input.label + ": there is nothing to draw; expected a world, or input under the key 'usercmds'");

    figure.bounds = bounds_of_corners(figure.faces.front().corners);
    for (const Face& face : figure.faces) figure.bounds = joined(figure.bounds, bounds_of_corners(face.corners));
    figure.cut = cut_under_roof(figure.faces, narrow(start + Vec3d{0, 0, run.engine().body().maxs.z * figure.scale}));
    figure.things = things_in(*scenario.setup.world, figure.faces, figure.scale);
    if (scenario.engine->standing_origin(scenario.setup, {}).z > 0)
        figure.obstacles = obstacles_in(scenario, placements, figure.bounds);
    figure.least_floor_rise = run.engine().least_floor_rise();
    add_map_facts(request, scenario, figure);
    return figure;
}

}  // namespace pmsim::view
