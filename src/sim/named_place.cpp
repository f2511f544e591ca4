#include "sim/named_place.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "math/arithmetic.hpp"
#include "math/degrees.hpp"
#include "math/functions.hpp"

namespace pmsim {
namespace {

/// In Quake's units. No engine keeps the player farther from a solid than a quarter.
constexpr double reach_of_solid = 0.26;
constexpr double reach_of_point = 32;

double gap_between(const Box64& a, const Box64& b) {
    return length(highest(highest(a.mins - b.maxs, b.mins - a.maxs), Vec3d{}));
}

bool reaches_behind(const Box64& box, const Plane& plane) {
    const Vec3d& normal = plane.normal;
    const Vec3d deepest{normal.x > 0 ? box.mins.x : box.maxs.x, normal.y > 0 ? box.mins.y : box.maxs.y,
                        normal.z > 0 ? box.mins.z : box.maxs.z};
    return dot(normal, deepest) <= plane.dist;
}

bool is_in_hull(const CompiledModel& model, HullLink link, const Vec3d& origin) {
    const Vec3d point = origin - widen(model.origin);
    while (link >= 0) {
        const HullNode& node = (*model.nodes)[static_cast<std::size_t>(link)];
        const double along = node.axis == HullNode::slanted ? dot(widen(node.normal), point) : point[node.axis];
        link = along >= node.dist ? node.front : node.back;
    }
    return link != static_cast<HullLink>(Contents::empty);
}

/// Given that the bounds are within reach.
bool touches_model(const CompiledModel& model, const Box& body, const Vec3d& origin, double reach) {
    const HullLink root = model.root(body.maxs.z < half_extents(Hull::standing).z ? Hull::ducked : Hull::standing);
    // A compiler may leave out the hulls of what is not solid.
    if (root < 0 || is_in_hull(model, root, origin)) return true;
    for (std::size_t axis = 0; axis < 3 && reach > 0; ++axis) {
        Vec3d step;
        step[axis] = reach;
        if (is_in_hull(model, root, origin + step) || is_in_hull(model, root, origin - step)) return true;
    }
    return false;
}

/// Undoes a roll, a pitch and a yaw.
Vec3d turned_back(Vec3d point, const Vec3& angles) {
    const auto turn = [](double& from, double& toward, float degrees) {
        const auto [sin, cos] = math::sin_cos(widen(degrees) * radians_a_degree);
        toward = toward * cos - std::exchange(from, from * cos + toward * sin) * sin;
    };
    turn(point.x, point.y, angles.y);
    turn(point.z, point.x, angles.x);
    turn(point.y, point.z, angles.z);
    return point;
}

/// Calls `visit(volume, reach, is_solid)` for those of the scenario.
template <class Visit>
void for_each_named_shape(const World& world, double unit, Visit visit) {
    const auto visit_all = [&](const auto& layer, double reach, bool is_solid = false) {
        for (const Volume& volume : layer.items()) {
            if (volume.owner == Owner::scenario && !volume.name.empty()) visit(volume, reach, is_solid);
        }
    };
    visit_all(world.solids, reach_of_solid * unit, true);
    visit_all(world.ladders, reach_of_solid * unit);
    visit_all(world.liquids, 0);
    visit_all(world.triggers, 0);
}

}  // namespace

NamedPlace::NamedPlace(std::shared_ptr<const World> world, std::string_view name, double unit)
    : world_(std::move(world)), name_(name) {
    std::vector<std::string_view> known;
    for_each_named_shape(*world_, unit, [&](const Volume& volume, double reach, bool is_solid) {
        known.push_back(volume.name);
        if (volume.name == name) parts_.push_back({volume.shape.bounds, &volume, reach, {}, is_solid});
    });
    if (world_->sites) {
        for (const Site* site : world_->sites->called(name)) add_site(*site, unit);
    }
    if (!parts_.empty()) return;
    if (world_->sites) std::ranges::copy(world_->sites->names(), std::back_inserter(known));
    throw Error(unknown_name("shape or entity", name, known) + (known.empty() ? "; nothing has a name" : ""));
}

std::vector<NamedPlace> NamedPlace::all_in(const std::shared_ptr<const World>& world, double unit) {
    std::map<std::string_view, NamedPlace> by_name;
    const auto called = [&](const std::string& name) -> NamedPlace& {
        return by_name.try_emplace(name, NamedPlace(world, name)).first->second;
    };
    for_each_named_shape(*world, unit, [&](const Volume& volume, double reach, bool is_solid) {
        called(volume.name).parts_.push_back({volume.shape.bounds, &volume, reach, {}, is_solid});
    });
    for (const Site& site : world->sites ? world->sites->all() : std::span<const Site>()) {
        if (!site.name.empty() && !site.volumes.empty()) called(site.name).add_site(site, unit);
    }
    std::vector<NamedPlace> all;
    all.reserve(by_name.size());
    for (auto& [name, place] : by_name) all.push_back(std::move(place));
    return all;
}

bool NamedPlace::is_solid() const { return std::ranges::all_of(parts_, &Part::is_solid); }

Box64 NamedPlace::bounds() const {
    Box64 whole = parts_.front().bounds;
    for (const Part& part : parts_) whole = joined(whole, part.bounds);
    return whole;
}

std::vector<EntitySlot> NamedPlace::movers() const {
    std::vector<EntitySlot> slots;
    for (const Part& part : parts_) {
        if (part.mover) slots.push_back(part.mover);
    }
    return slots;
}

void NamedPlace::add_site(const Site& site, double unit) {
    const EntityList* entities = world_->entities.get();
    EntitySlot mover = entities != nullptr ? entities->find("#" + std::to_string(site.number)) : EntitySlot();
    if (mover && (*entities)[mover].kind > EntityClass::crate) mover = {};
    const bool stops_player = site.is_solid || site.role == "world" || site.role == "ladder";
    for (const Volume& volume : site.volumes)
        parts_.push_back({volume.shape.bounds, &volume, stops_player ? reach_of_solid * unit : 0, mover,
                          stops_player && site.role != "ladder"});
    if (!site.bounds)
        parts_.push_back({widen(Box{site.origin, site.origin}), nullptr, reach_of_point * world_->sites->scale()});
}

bool NamedPlace::holds(const Frame& row) const {
    // Source lets a player stand a little above the floor.
    if (row.on_ground && row.ground == name_) return true;
    const std::optional<Vec3>& before = row.details->teleported_from;
    return is_touched_at(row.origin, row) || (before && is_touched_at(*before, row));
}

double NamedPlace::distance(const Frame& row) const {
    double least = std::numeric_limits<double>::infinity();
    for (const Part& part : parts_) {
        if (const std::optional<Vec3d> origin = seen_from(part, row.origin, row))
            least = std::min(least, gap_between(shifted(widen(row.details->body), *origin), part.bounds) - part.reach);
    }
    return std::max(least, 0.0);
}

std::optional<Vec3d> NamedPlace::seen_from(const Part& part, const Vec3& origin, const Frame& row) const {
    if (!part.mover || row.entities.size() == 0) return widen(origin);
    const EntityPose& pose = row.entities[static_cast<std::uint32_t>(part.mover.position())];
    if (pose.state == EntityState::gone) return std::nullopt;
    const Vec3d offset = widen(origin) - widen(pose.origin);
    return (is_zero(pose.angles) ? offset : turned_back(offset, pose.angles)) +
           widen((*world_->entities)[part.mover].origin);
}

bool NamedPlace::is_touched_at(const Vec3& origin, const Frame& row) const {
    const Box& body = row.details->body;
    return std::ranges::any_of(parts_, [&](const Part& part) {
        const std::optional<Vec3d> place = seen_from(part, origin, row);
        if (!place) return false;
        const Box64 box = shifted(widen(body), *place);
        if (part.volume == nullptr) return gap_between(box, part.bounds) <= part.reach;
        const Box64 reached = grown(box, {part.reach, part.reach, part.reach});
        if (!touches(reached, part.bounds)) return false;
        if (part.volume->model) return touches_model(*part.volume->model, body, *place, part.reach);
        return std::ranges::all_of(part.volume->shape.slanted,
                                   [&](const Plane& plane) { return reaches_behind(reached, plane); });
    });
}

PlaceTest find_place(const std::shared_ptr<const World>& world, const EngineInfo& engine, std::string_view name) {
    return
        [place = NamedPlace(world, name, 1 / engine.units_per_length)](const Frame& row) { return place.holds(row); };
}

}  // namespace pmsim
