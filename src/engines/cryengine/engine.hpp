#pragma once

#include "pmsim/engines/engine.hpp"
#include "pmsim/engines/setup.hpp"

#include "core/prefetch.hpp"
#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {

/// The CryEngine model behind the `Engine` interface.
class CryEngine final : public Engine {
public:
    explicit CryEngine(const Setup& setup);

    [[nodiscard]] std::unique_ptr<Engine> clone() const override;
    void transfer(Transfer& state, Frame& row) override;
    void describe_start(Frame& frame) const override;
    void apply(const Effects& effects) override;
    void step(const Command& command, Frame& frame, Recorder* recorder) override;
    [[nodiscard]] Box body() const override;
    [[nodiscard]] Vec3 gravity() const override;
    [[nodiscard]] float least_floor_rise() const override { return narrow(context_.lowest_walkable_z); }
    Sweep sweep(const Box& box, const Vec3& from, const Vec3& to) override;
    bool is_blocked(const Box& box, const Vec3& origin) override;
    void warm(Warming stage, const Frame& /*last*/) const override {
        if (stage == Warming::state) prefetch(*this);
    }

    [[nodiscard]] Handling handling() const;

private:
    void place(const Vec3d& origin);
    void update_cvars(const Values& values);

    mutable Context context_;  ///< A question changes only its caches.
    Player player_;
};

}  // namespace pmsim::cryengine
