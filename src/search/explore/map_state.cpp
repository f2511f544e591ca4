#include "search/explore/map_state.hpp"

#include "math/arithmetic.hpp"

namespace pmsim::search {
namespace {

bool may_answer_use(EntityClass kind) {
    using enum EntityClass;
    return kind == sliding_door || kind == hinged_door || kind == button || kind == lever || kind == crate;
}

Box around(const Frame& row, float reach) { return grown(Box{row.origin, row.origin}, Vec3{reach, reach, reach}); }

}  // namespace

Box MapState::box_of(std::uint32_t position, const Frame& row) const {
    const MapEntity& entity = entities_->all()[position];
    return shifted(entity.model ? entity.model->bounds : Box{}, row.entities[position].origin);
}

Key MapState::progress(const Frame& row) const {
    Key key;
    for (const auto& [position, pose] : row.entities.changes()) {
        const MapEntity& entity = entities_->all()[position];
        const bool reaches_far = entity.name || entity.target || entity.kind == EntityClass::long_jump_item;
        if (reaches_far && pose.state != start_[position].state) key = key.with(position);
    }
    return key;
}

Key MapState::surroundings(const Frame& row) const {
    Key key;
    for (const auto& [position, pose] : row.entities.changes()) {
        if (pose == start_[position] || !touches(box_of(position, row), around(row, 128))) continue;
        key = key.with(position)
                  .with(static_cast<std::uint64_t>(pose.state))
                  .with(GridCell::at(widen(pose.origin), 48).key().bits())
                  .with(GridCell::at(widen(pose.angles), 45).key().bits());
    }
    return key;
}

std::optional<Vec3> MapState::something_to_use(const Frame& row, std::uint64_t pick) {
    if (entities_ == nullptr) return std::nullopt;
    const Box reach = around(row, 72);
    entities_->homes().query(reach, nearby_);
    for (const auto& change : row.entities.changes()) nearby_.push_back(change.position);
    std::erase_if(nearby_, [&](std::uint32_t position) {
        return !may_answer_use(entities_->all()[position].kind) || !touches(box_of(position, row), reach);
    });
    if (nearby_.empty()) return std::nullopt;
    return centre_of(box_of(nearby_[pick % nearby_.size()], row));
}

}  // namespace pmsim::search
