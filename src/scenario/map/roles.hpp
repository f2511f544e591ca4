#pragma once

#include <span>
#include <unordered_map>
#include <variant>

#include "formats/map/entity.hpp"
#include "scenario/map/map.hpp"

namespace pmsim::maps {

/// What an entity is to the player, complete but for its place in space. Most are nothing.
using Role = std::variant<std::monostate, Solid, Liquid, Ladder, Trigger>;

/// Says what each entity of one map becomes.
class Roles {
public:
    Roles(std::span<const Entity> entities, double scale);

    [[nodiscard]] Role of(const Entity& entity) const;

    [[nodiscard]] std::vector<MapPlace> starts() const;
    [[nodiscard]] std::vector<MapPlace> destinations() const;

    [[nodiscard]] std::vector<MapPlace> monsters() const;
    /// Scaled, and in 64 bits.
    [[nodiscard]] Vec3d origin_of(const Entity& entity) const;

private:
    [[nodiscard]] Role by_class(const Entity& entity) const;
    [[nodiscard]] const Entity* destination_of(const Entity& entity) const;
    [[nodiscard]] MapPlace place_of(std::string name, const Entity& entity) const;

    std::span<const Entity> entities_;
    double scale_;
    std::unordered_map<std::string_view, const Entity*> first_named_;
};

/// Of a slide, a belt or a push.
Vec3 direction_of(std::string_view classname, const Vec3& angles);
/// Whether entities of the class are solid, given the right flags.
bool is_listed_as_solid(std::string_view classname);
/// Whether its class and its flags make it solid, whatever its `skin`.
bool is_solid_class(const Entity& entity);
/// Whether a compiler makes its brushes the world's own.
bool is_part_of_world(const Entity& entity);
/// In a `.map`, the `targetname` of the entity whose brushes it has in place of its own, or nothing.
inline std::string_view lender_name(const Entity& entity) { return entity.text("zhlt_usemodel"); }
bool teleports_players(const Entity& entity);

/// Adds `role` to its list, in the place of `volume`. `continues` is for a trigger's later brushes.
void add_volume(WorldParts& parts, const Role& role, Volume volume, bool continues = false);

}  // namespace pmsim::maps
