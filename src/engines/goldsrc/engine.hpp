#pragma once

#include "pmsim/engines/engine.hpp"
#include "pmsim/engines/setup.hpp"

#include "engines/goldsrc/entities/scene.hpp"
#include "engines/goldsrc/move/move.hpp"
#include "engines/goldsrc/plain/short_way.hpp"
#include "engines/goldsrc/shipped_builds.hpp"
#include "engines/spent_triggers.hpp"

namespace pmsim::goldsrc {

/// The GoldSrc family behind the `Engine` interface.
class GoldSrcEngine final : public Engine {
public:
    GoldSrcEngine(const Rules& rules, const Tables& tables, const Setup& setup);

    [[nodiscard]] std::unique_ptr<Engine> clone() const override;
    void transfer(Transfer& state, Frame& row) override;
    void describe_start(Frame& frame) const override;
    void apply(const Effects& effects) override;
    void step(const Command& command, Frame& frame, Recorder* recorder) override;
    [[nodiscard]] Box body() const override;
    [[nodiscard]] Vec3 gravity() const override;
    Sweep sweep(const Box& box, const Vec3& from, const Vec3& to) override;
    bool is_blocked(const Box& box, const Vec3& origin) override;
    void arrange(const EntityPoses& entities) override;
    [[nodiscard]] std::unique_ptr<Squad> make_squad() const override;
    void warm(Warming stage, const Frame& last) const override;

    /// The strafing planner looks ahead by running the stages on a copy of the player.
    [[nodiscard]] const Player& player() const { return player_; }
    Context& context() { return context_; }
    /// Null unless the map is live.
    LiveWorld* live_world() { return live_ ? &live_->world : nullptr; }

    // For a squad.
    [[nodiscard]] const ShortWay& short_way() const { return short_way_; }
    /// The next frame takes the ordinary step, since the squad has declined it.
    void catch_up(const Motion<float>& motion, const View& view, int msec) {
        short_way_.bring_to(motion, view, msec, player_);
        short_way_.close();
    }

private:
    struct LiveMap {
        LiveWorld world;
        Server server;
    };

    Scene scene();
    void step_ordinarily(const Command& command, Frame& frame, Recorder* recorder);
    void step_on_live_map(const Command& command, Frame& frame, Recorder* recorder);
    [[nodiscard]] bool is_usual(const Recorder* recorder) const { return recorder == nullptr && build_ == Build::sse; }
    void run_in_any_case(Scene* map, const Command& command, Frame& frame, Recorder* recorder);
    void describe(Frame& frame) const;

    const Tables* tables_;
    Build build_;
    Player player_;
    ShortWay short_way_;
    Context context_;
    SpentTriggers spent_;
    std::optional<LiveMap> live_;
};

}  // namespace pmsim::goldsrc
