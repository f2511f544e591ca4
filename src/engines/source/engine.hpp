#pragma once

#include "pmsim/engines/engine.hpp"
#include "pmsim/engines/setup.hpp"

#include "engines/source/move/move.hpp"
#include "engines/source/move/triggers.hpp"

namespace pmsim::source {

/// Source behind the `Engine` interface.
class SourceEngine final : public Engine {
public:
    SourceEngine(const Game& game, const Setup& setup);

    [[nodiscard]] std::unique_ptr<Engine> clone() const override;
    void transfer(Transfer& state, Frame& row) override;
    void describe_start(Frame& frame) const override;
    void apply(const Effects& effects) override;
    void step(const Command& command, Frame& frame, Recorder* recorder) override;
    [[nodiscard]] Box body() const override;
    [[nodiscard]] Vec3 gravity() const override;
    Sweep sweep(const Box& box, const Vec3& from, const Vec3& to) override;
    bool is_blocked(const Box& box, const Vec3& origin) override;
    void warm(Warming stage, const Frame& /*last*/) const override {
        if (stage == Warming::state) return prefetch(*this);
        context_.collision.prefetch_lists();
    }

    /// A planner looks ahead by running the stages on a copy of the player.
    [[nodiscard]] const Player& player() const { return player_; }
    Context& context() { return context_; }

private:
    void describe(Frame& frame) const;

    Context context_;
    Player player_;
    Triggers triggers_;
};

}  // namespace pmsim::source
