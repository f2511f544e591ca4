#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/engines/engine_info.hpp"
#include "pmsim/expr/expression.hpp"

#include "world/world.hpp"

namespace pmsim {

/// What `inside('NAME')` asks about: every shape and entity of that name.
class NamedPlace {
public:
    /// `unit` is the length of one of Quake's. Throws an `Error` if nothing has the name.
    NamedPlace(std::shared_ptr<const World> world, std::string_view name, double unit);

    /// One for each name that a shape or a brush entity has, in order of name.
    static std::vector<NamedPlace> all_in(const std::shared_ptr<const World>& world, double unit);

    [[nodiscard]] const std::string& name() const { return name_; }
    /// Whether every part is one that the player could stand on, and not go into or climb.
    [[nodiscard]] bool is_solid() const;
    /// Round all its parts, where the file has them.
    [[nodiscard]] Box64 bounds() const;
    /// The entities of a live map that carry some of its parts.
    [[nodiscard]] std::vector<EntitySlot> movers() const;

    /// Whether the player's box touches it, or did as a teleport acted. The row must have its details.
    [[nodiscard]] bool holds(const Frame& row) const;
    /// From the player's box to the bounds of the nearest part.
    [[nodiscard]] double distance(const Frame& row) const;

private:
    struct Part {
        Box64 bounds;
        const Volume* volume = nullptr;  ///< Null for a point.
        double reach = 0;                ///< How near counts as touching.
        EntitySlot mover;                ///< On a live map, the entity that carries it.
        bool is_solid = false;
    };

    NamedPlace(std::shared_ptr<const World> world, std::string name)
        : world_(std::move(world)), name_(std::move(name)) {}

    void add_site(const Site& site, double unit);
    /// Where the player would be if the part had never moved. Nothing once it is gone.
    [[nodiscard]] std::optional<Vec3d> seen_from(const Part& part, const Vec3& origin, const Frame& row) const;
    [[nodiscard]] bool is_touched_at(const Vec3& origin, const Frame& row) const;

    std::shared_ptr<const World> world_;
    std::string name_;
    std::vector<Part> parts_;
};

/// For `Scope::find_place`.
PlaceTest find_place(const std::shared_ptr<const World>& world, const EngineInfo& engine, std::string_view name);

}  // namespace pmsim
