#pragma once

#include <vector>

#include "pmsim/core/recorder.hpp"

namespace pmsim::replay {

struct Motion {
    Vec3 origin;
    Vec3 velocity;

    bool operator==(const Motion&) const = default;
};

/// Hears a frame's steps where Bunnymod XT records them: just round the movement, before triggers and movers act.
class MoveWatch final : public Recorder {
public:
    /// Call it before each frame.
    void clear() { ends_.clear(); }

    /// Of the frame's first step.
    [[nodiscard]] const Motion& beginning() const { return beginning_; }
    /// One for each step.
    [[nodiscard]] const std::vector<Motion>& ends() const { return ends_; }

    void move_began(const Vec3& origin, const Vec3& velocity) override {
        if (ends_.empty()) beginning_ = {origin, velocity};
    }

    void move_ended(const Vec3& origin, const Vec3& velocity) override { ends_.push_back({origin, velocity}); }

    void stage(std::string_view /*name*/, const Vec3& /*origin*/, const Vec3& /*velocity*/) override {}
    void impact(std::string_view /*solid*/, const Vec3& /*normal*/, const Vec3& /*before*/,
                const Vec3& /*after*/) override {}

private:
    Motion beginning_;
    std::vector<Motion> ends_;
};

}  // namespace pmsim::replay
