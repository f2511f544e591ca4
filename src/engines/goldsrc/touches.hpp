#pragma once

#include <algorithm>
#include <vector>

#include "engines/goldsrc/entities/entity.hpp"

namespace pmsim::goldsrc {

/// The entities that a move has met, each once, with the player's velocity at that moment.
class Touches {
public:
    struct Touch {
        EntitySlot entity;
        Vec3 velocity;
    };

    [[gnu::noinline]] void add(EntitySlot entity, Vec3 velocity) {
        if (std::ranges::count(touches_, entity, &Touch::entity) == 0) touches_.push_back({entity, velocity});
    }

    void clear() { touches_.clear(); }
    [[nodiscard]] const std::vector<Touch>& all() const { return touches_; }

private:
    std::vector<Touch> touches_;
};

}  // namespace pmsim::goldsrc
