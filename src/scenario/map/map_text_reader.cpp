#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "core/text.hpp"
#include "formats/binary.hpp"
#include "formats/text/files.hpp"
#include "math/arithmetic.hpp"
#include "scenario/map/brushes.hpp"
#include "scenario/map/live_entities.hpp"
#include "scenario/map/roles.hpp"
#include "scenario/map/unsimulated.hpp"

namespace pmsim {
namespace maps {
namespace {

/// Any number of entities may borrow one model, so a small file could ask for any amount.
constexpr std::size_t borrowed_planes_in_map = 1 << 22;

bool has_brushes(const Entity& entity) { return !entity.brushes.empty() || !lender_name(entity).empty(); }

class MapTextReader {
public:
    MapTextReader(std::span<const Entity> entities, MapMode mode, double scale, Omissions& omissions)
        : entities_(entities), roles_(entities, scale), mode_(mode), scale_(scale), omissions_(omissions) {
        for (const Entity& entity : entities) {
            if (lender_name(entity).empty()) lenders_.emplace(entity.text("targetname"), &entity);
        }
    }

    Map read(std::string_view name) && {
        for (const Entity& entity : entities_) {
            if (is_part_of_world(entity)) {
                add_world(entity);
            } else if (has_brushes(entity)) {
                add_entity(entity);
            }
        }
        map_.bounds = bounds_.value_or(Box64{});
        map_.starts = roles_.starts();
        map_.destinations = roles_.destinations();
        map_.unsimulated = find_unsimulated(entities_);
        if (mode_ == MapMode::live) {
            map_.monsters = roles_.monsters();
            map_.parts.entities = live_entities(name);
        } else {
            map_.stilled = find_stilled(entities_, burns_);
        }
        return std::move(map_);
    }

private:
    void add_world(const Entity& entity) {
        for (BuiltBrush& brush : build_brushes(entity, scale_, omissions_)) {
            const Contents contents = brush.contents;
            burns_ = burns_ || is_burning(contents);
            brush.volume.owner = Owner::map_world;
            brush.volume.site = static_cast<std::uint32_t>(entity.place);
            world_bounds_ = joined(world_bounds_.value_or(brush.volume.shape.bounds), brush.volume.shape.bounds);
            if (is_liquid(contents)) {
                add(std::move(brush), Liquid{{}, contents});
            } else {
                add(std::move(brush), Solid{});
            }
        }
    }

    void add_entity(const Entity& entity) {
        Role role = roles_.of(entity);
        auto* liquid = std::get_if<Liquid>(&role);
        if (std::holds_alternative<std::monostate>(role) || (liquid != nullptr && !is_liquid(liquid->contents))) {
            omissions_.ignore(entity, mode_);
            return;
        }
        // As in a compiled map, only the world has currents.
        if (liquid != nullptr && is_current(liquid->contents)) liquid->contents = Contents::water;
        const std::size_t triggers_before = map_.parts.triggers.size();
        for (BuiltBrush brush : brushes_of(entity)) {
            brush.volume.owner = Owner::map_entity;
            brush.volume.site = static_cast<std::uint32_t>(entity.place);
            add(std::move(brush), role, map_.parts.triggers.size() > triggers_before);
        }
    }

    std::shared_ptr<const EntityList> live_entities(std::string_view name) {
        EntityListBuilder list(scale_);
        for (const Entity& entity : entities_) {
            if (!is_part_of_world(entity)) list.add(entity, has_brushes(entity) ? shape_of(entity) : EntityShape{});
        }
        return std::move(list).finish(name, narrow(world_bounds_.value_or(Box64{})));
    }

    /// A compiler moves an entity's brushes to lie about its hinge.
    EntityShape shape_of(const Entity& entity) {
        const Vec3d origin = entity.hinge || !lender_name(entity).empty() ? roles_.origin_of(entity) : Vec3d{};
        EntityShape shape{.origin = narrow(origin)};
        if (!needs_model(entity)) return shape;
        const Role role = role_of_brushes(entity);
        std::vector<Volume> parts;
        std::optional<Box64> bounds;
        for (BuiltBrush brush : brushes_of(entity)) {
            check_corners(brush);
            Shape& moved = brush.volume.shape = shifted(std::move(brush.volume.shape), -origin);
            bounds = joined(bounds.value_or(moved.bounds), moved.bounds);
            if (takes_part(brush, role)) parts.push_back(std::move(brush.volume));
        }
        if (bounds) shape.model = std::make_shared<const Model>(std::move(parts), narrow(*bounds));
        return shape;
    }

    /// On a live map, where it need not be what the entity is at the start.
    static Role role_of_brushes(const Entity& entity) {
        if (starts_solid(entity) || entity.classname() == "func_wall_toggle") return Solid{};
        const std::int32_t skin = skin_of(entity);
        return skin < static_cast<int>(Contents::empty) && skin != ladder_skin ? Role(Liquid{}) : Role(Trigger{});
    }

    const std::vector<BuiltBrush>& brushes_of(const Entity& entity) {
        if (lender_name(entity).empty()) return model_of(entity);
        if (!models_.contains(&entity)) models_.emplace(&entity, borrowed_by(entity));
        return models_.at(&entity);
    }

    const std::vector<BuiltBrush>& model_of(const Entity& entity) {
        const auto [model, is_new] = models_.try_emplace(&entity);
        if (is_new) model->second = build_brushes(entity, scale_, omissions_);
        return model->second;
    }

    /// The lender's brushes, placed about the borrower's origin as they are about their own.
    std::vector<BuiltBrush> borrowed_by(const Entity& entity) {
        const std::string_view name = lender_name(entity);
        const auto lender = lenders_.find(name);
        if (lender == lenders_.end()) {
            // The compilers take this word for no model at all.
            if (!equal_ignoring_case(name, "null")) {
                omissions_.warn(entity.line, "skipped an entity whose zhlt_usemodel names no model",
                                in_quotes(printable(name)));
            }
            return {};
        }
        const Vec3d offset = roles_.origin_of(entity) - roles_.origin_of(*lender->second);
        std::vector<BuiltBrush> brushes = model_of(*lender->second);
        for (BuiltBrush& brush : brushes) {
            Shape& shape = brush.volume.shape;
            shape = shifted(std::move(shape), offset);
            borrowed_planes_ += axial_plane_count + shape.slanted.size();
        }
        if (borrowed_planes_ > borrowed_planes_in_map) {
            throw Error(fmt::format("line {}: the brushes that zhlt_usemodel copies are past the limit of {} planes",
                                    entity.line, borrowed_planes_in_map));
        }
        return brushes;
    }

    /// Fits a brush's hulls to the role, and says whether it has a part in it.
    static bool takes_part(BuiltBrush& brush, const Role& role) {
        Volume& volume = brush.volume;
        if (std::holds_alternative<Solid>(role)) return brush.contents == Contents::solid;
        // A liquid is felt by points alone, and a ladder's face is found by one.
        if (std::holds_alternative<Liquid>(role)) volume.hulls = Volume().hulls;
        volume.hulls.add(Hull::point);
        return volume.meets_player();
    }

    static void check_corners(const BuiltBrush& brush) {
        const Box64& bounds = brush.volume.shape.bounds;
        if (!is_within_limit(bounds.mins) || !is_within_limit(bounds.maxs))
            throw Error(fmt::format("line {}: expected the brush's corners to be {}", brush.line, within_limit_wanted));
    }

    void add(BuiltBrush brush, const Role& role, bool continues = false) {
        if (!takes_part(brush, role)) return;
        check_corners(brush);
        const Box64& bounds = brush.volume.shape.bounds;
        bounds_ = joined(bounds_.value_or(bounds), bounds);
        add_volume(map_.parts, role, std::move(brush.volume), continues);
    }

    std::span<const Entity> entities_;
    Roles roles_;
    MapMode mode_;
    double scale_;
    Omissions& omissions_;
    std::unordered_map<std::string_view, const Entity*> lenders_;
    std::unordered_map<const Entity*, std::vector<BuiltBrush>> models_;
    std::size_t borrowed_planes_ = 0;
    Map map_;
    std::optional<Box64> bounds_;
    std::optional<Box64> world_bounds_;
    bool burns_ = false;
};

Map read_map_text(std::string_view text, std::string_view name, MapMode mode, double scale) {
    std::vector<Entity> entities = parse_entities(text, Brushes::inline_text);
    if (entities.empty()) throw Error("expected a map, found no entity");
    drop_omitted_layers(entities);
    Omissions omissions;
    for (Entity& entity : entities) entity.hinge = find_hinge(entity, scale, omissions);
    Map map = MapTextReader(entities, mode, scale, omissions).read(name);
    omissions.report(name, map);
    return map;
}

}  // namespace
}  // namespace maps

Map parse_map_text(std::string_view text, std::string_view name, MapMode mode, double scale) {
    text.remove_prefix(byte_order_mark_size(text, name));
    return in_place(name, [&] { return maps::read_map_text(text, name, mode, scale); });
}

}  // namespace pmsim
