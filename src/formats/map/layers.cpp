#include <unordered_map>
#include <unordered_set>

#include "formats/map/entity.hpp"

namespace pmsim::maps {
namespace {

/// TrenchBroom gives each layer and group an id, but for the default layer, which is the world.
constexpr std::string_view default_layer;

/// The id of the innermost group or layer that holds the entity. A layer holds itself.
std::string_view container_of(const Entity& entity) {
    if (entity.text("_tb_type") == "_tb_layer") return entity.text("_tb_id");
    return entity.find("_tb_group").value_or(entity.find("_tb_layer").value_or(default_layer));
}

}  // namespace

void drop_omitted_layers(std::vector<Entity>& entities) {
    std::vector<std::string_view> pending;
    std::unordered_map<std::string_view, std::vector<std::string_view>> groups_in;
    for (const Entity& entity : entities) {
        if (entity.whole("_tb_layer_omit_from_export") != 0) pending.push_back(container_of(entity));
        if (const auto id = entity.find("_tb_id")) groups_in[container_of(entity)].push_back(*id);
    }
    std::unordered_set<std::string_view> omitted;
    while (!pending.empty()) {
        const std::string_view id = pending.back();
        pending.pop_back();
        if (omitted.insert(id).second) pending.insert(pending.end(), groups_in[id].begin(), groups_in[id].end());
    }
    std::erase_if(entities, [&](const Entity& entity) { return omitted.contains(container_of(entity)); });
}

}  // namespace pmsim::maps
