#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "pmsim/math/vector.hpp"

namespace pmsim {

/// What an entity of a live map is doing. Each class has a few of these.
enum class EntityState : std::uint8_t {
    still,
    moving,
    off,
    on,
    shut,
    opening,
    open,
    closing,
    out,
    going_in,
    in,
    going_out,
    bottom,
    rising,
    top,
    falling,
    gone,
};

inline constexpr auto entity_state_names =
    std::to_array<std::string_view>({"still", "moving", "off", "on", "shut", "opening", "open", "closing", "out",
                                     "going_in", "in", "going_out", "bottom", "rising", "top", "falling", "gone"});

struct EntityPose {
    Vec3 origin;
    Vec3 angles;  ///< Pitch, yaw and roll.
    Vec3 velocity;
    EntityState state = EntityState::still;
    bool is_solid = false;

    bool operator==(const EntityPose&) const = default;
};

/// Where the entities of a live map are in one row, by their positions in the map's list. It shares those that are as
/// they started, so it grows only with the others.
class EntityPoses {
public:
    struct Change {
        std::uint32_t position;
        EntityPose pose;
    };

    /// Puts every entity back to its start.
    void reset(const std::shared_ptr<const std::vector<EntityPose>>& start);
    void set(std::uint32_t position, const EntityPose& pose);

    /// 0 unless the map is live.
    [[nodiscard]] std::size_t size() const { return start_ ? start_->size() : 0; }
    const EntityPose& operator[](std::uint32_t position) const;
    /// In order of position. Some may have come back to their start.
    [[nodiscard]] std::span<const Change> changes() const { return changes_; }

private:
    std::shared_ptr<const std::vector<EntityPose>> start_;
    std::vector<Change> changes_;
};

}  // namespace pmsim
