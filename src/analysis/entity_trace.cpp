#include "analysis/entity_trace.hpp"

#include <utility>

#include "pmsim/core/error.hpp"

#include "core/entity_fields.hpp"
#include "math/arithmetic.hpp"
#include "world/world.hpp"

namespace pmsim {
namespace {

template <std::size_t Index>
Cell entity_cell(const EntityMove& move) {
    if constexpr (entity_fields[Index].type == Column::Type::text) {
        return std::string(state_name(move.pose.state));
    } else {
        return entity_fields[Index].number(move.pose);
    }
}

template <std::size_t... Index>
constexpr auto entity_columns_with(std::index_sequence<Index...> /*fields*/) {
    return std::to_array<ResultColumn<EntityMove>>({
        {"frame", "The row of the run", [](const EntityMove& move) { return Cell(move.row.number); }},
        {"time", "Simulated seconds", [](const EntityMove& move) { return Cell(move.row.time); }},
        {"number", "The entity's place in the map's file, from 0",
         [](const EntityMove& move) { return Cell(std::uint64_t{move.entity.number}); }},
        {"class", "Its `classname`", [](const EntityMove& move) { return Cell(move.entity.classname); }},
        {"name", "Its `targetname`", [](const EntityMove& move) { return Cell(move.entity.label); }},
        {entity_fields[Index].name, entity_fields[Index].help, entity_cell<Index>}...,
    });
}

constexpr auto entity_move_table = entity_columns_with(std::make_index_sequence<entity_fields.size()>());

}  // namespace

ResultColumns<EntityMove> entity_move_columns() { return entity_move_table; }

EntityWatch::EntityWatch(const Scenario& scenario) : entities_(scenario.setup.world->entities) {
    if (!entities_) throw Error("only a live map has entities that move");
}

void EntityWatch::add(const Frame& row, const std::function<void(const EntityMove&)>& report) {
    const auto compare = [&](std::uint32_t position, const EntityPose& before) {
        const MapEntity& entity = entities_->all()[position];
        const EntityPose& pose = row.entities[position];
        if (entity.model &&
            (pose.origin != before.origin || pose.angles != before.angles || pose.is_solid != before.is_solid))
            report({row, entity, pose});
    };
    if (row.number == 0) {
        for (std::uint32_t position = 0; position < row.entities.size(); ++position) {
            const MapEntity& entity = entities_->all()[position];
            compare(position, {.origin = entity.origin, .is_solid = entity.is_solid});
        }
    } else {
        for (const EntityPoses::Change& change : row.entities.changes())
            compare(change.position, before_[change.position]);
    }
    before_ = row.entities;
}

}  // namespace pmsim
