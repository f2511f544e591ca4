#pragma once

#include <optional>

#include "engines/goldsrc/entities/behaviour.hpp"

namespace pmsim::goldsrc {

/// One move of a solid mover, which has been made already.
struct Carriage {
    struct Turn {
        Vec3 angles_before;
        Vec3 angles_after;
        float yaw;
    };

    Box reach;
    Vec3 shift;
    std::optional<Turn> turn;  ///< In place of `shift`.
};

/// Takes along whatever rides on a mover or is in its way: the player, and then the crates.
class Load {
public:
    Load(Scene& scene, const Entity& mover, const Carriage& carriage)
        : scene_(scene), mover_(mover), carriage_(carriage) {}

    /// Stops at the first that blocks the mover.
    std::optional<Blocker> carry();
    /// After a block.
    void put_back();

private:
    [[nodiscard]] Vec3 displacement_at(const Vec3& point) const;
    /// Each is false if the one carried blocks the mover.
    bool carry_player();
    bool carry_crate(EntitySlot slot);

    Scene& scene_;
    const Entity& mover_;
    const Carriage& carriage_;
    std::optional<Vec3> player_from_;
};

}  // namespace pmsim::goldsrc
