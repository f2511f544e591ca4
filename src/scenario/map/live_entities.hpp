#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "formats/map/entity.hpp"
#include "world/entity_list.hpp"

namespace pmsim::maps {

/// What a live map makes of an entity. `has_model` is whether it has brushes.
EntityClass class_of(const Entity& entity, bool has_model);
/// Whether a live map starts with it solid.
bool starts_solid(const Entity& entity);
/// As the live map takes it: a ladder has one of its own.
std::int32_t skin_of(const Entity& entity);
/// Whether a brush entity can ever be more to a live map than a name.
bool needs_model(const Entity& entity);

/// The brushes of an entity, if it has any.
struct EntityShape {
    std::shared_ptr<const Model> model;
    std::optional<std::int64_t> number;
    std::optional<Vec3> origin;  ///< In place of the key.
};

/// Gathers the entities of a live map from its file's.
class EntityListBuilder {
public:
    /// `scale` multiplies the keys that are lengths.
    explicit EntityListBuilder(double scale) : scale_(scale) {}

    /// In the order of the file.
    void add(const Entity& entity, EntityShape shape = {});
    std::shared_ptr<const EntityList> finish(std::string_view file, const Box& world_bounds) &&;

private:
    EntityName name_for(std::optional<std::string_view> text);
    void read_names(const Entity& entity, MapEntity& read);
    std::vector<Cue> cues_of(const Entity& manager);
    void append(MapEntity entity);

    double scale_;
    std::vector<MapEntity> entities_;
    std::vector<std::string> names_;
    std::map<std::string_view, EntityName> names_by_text_;
};

}  // namespace pmsim::maps
