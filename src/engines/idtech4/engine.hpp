#pragma once

#include "pmsim/engines/engine.hpp"
#include "pmsim/engines/setup.hpp"

#include "core/prefetch.hpp"
#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {

/// `gravity_vector`, or else `g_gravity`. Throws an `Error` if it is zero.
Gravity gravity_of(const Setup& setup);

/// Doom 3 behind the `Engine` interface.
class IdTech4Engine final : public Engine {
public:
    explicit IdTech4Engine(const Setup& setup);

    [[nodiscard]] std::unique_ptr<Engine> clone() const override;
    void transfer(Transfer& state, Frame& row) override;
    void describe_start(Frame& frame) const override;
    void apply(const Effects& effects) override;
    void step(const Command& command, Frame& frame, Recorder* recorder) override;
    [[nodiscard]] Box body() const override { return player_.box; }
    [[nodiscard]] Vec3 gravity() const override;
    Sweep sweep(const Box& box, const Vec3& from, const Vec3& to) override;
    bool is_blocked(const Box& box, const Vec3& origin) override;
    void warm(Warming stage, const Frame& /*last*/) const override {
        if (stage == Warming::state) prefetch(*this);
    }

private:
    void describe(const Directions& directions, const Turn& body_turn, Frame& frame) const;

    Context context_;
    Player player_;
    bool has_gravity_vector_;
};

}  // namespace pmsim::idtech4
