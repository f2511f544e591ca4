#include "input/planner/client.hpp"
#include "input/planner/pilot.hpp"
#include "input/planner/planner.hpp"

namespace pmsim::planner {
namespace {

/// Plans a segment as a bulk of the latest version.
class GoldSrcPilot final : public Pilot {
public:
    [[nodiscard]] std::unique_ptr<Pilot> clone() const override { return std::make_unique<GoldSrcPilot>(*this); }

    void begin(const Segment& segment) override {
        is_planned_ = segment.tactics != nullptr;
        if (!is_planned_) return;
        orders_.tactics = *segment.tactics;
        orders_.keys = segment.buttons;
        orders_.forward = segment.forwardmove;
        orders_.side = segment.sidemove;
        orders_.holds_pitch = segment.pitch.has_value();
        planner_.begin(orders_);
    }

    [[nodiscard]] bool wants_instant_frame() const override { return planner_.wants_instant_frame(); }

    void steer(Engine& engine, Command& command, View& view) override {
        goldsrc::GoldSrcEngine& game = goldsrc_in(engine);
        if (is_planned_) {
            follow_plan(game, command, view);
        } else {
            planner_.watch(game, command);
        }
        client_.old_keys = command.buttons;
        client_.is_first_frame = false;
        last_view_ = view;
    }

private:
    void follow_plan(goldsrc::GoldSrcEngine& game, Command& command, View& view) {
        orders_.msec = command.msec;
        orders_.view = view;
        // A segment that strafes sets no yaw, so the one held is the last frame's, or a teleport's.
        orders_.last_view = orders_.tactics.strafe ? view : last_view_.value_or(view);
        const Decision decision = planner_.plan(game, orders_, command.msec);
        command.buttons = decision.keys;
        if (!orders_.tactics.strafe) return;
        view = {decision.view.pitch, client_.send_view(decision, command).yaw};
        if (!decision.strafes) return;
        const float upmove = command.upmove;
        client_.send_moves(decision, {}, game.player().maxspeed, command);
        command.upmove = upmove;
    }

    Planner planner_;
    Orders orders_;
    /// The stock client would cut a diagonal at Counter-Strike's 250 to 176 each way, which is a wish of only 248.9.
    Client client_{.scales_moves = false};
    std::optional<View> last_view_;
    bool is_planned_ = false;
};

}  // namespace

std::unique_ptr<Pilot> make_goldsrc_pilot() { return std::make_unique<GoldSrcPilot>(); }

}  // namespace pmsim::planner
