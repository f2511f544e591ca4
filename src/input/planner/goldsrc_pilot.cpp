#include "input/planner/goldsrc_pilot.hpp"

#include "core/transfer.hpp"
#include "input/planner/client.hpp"

namespace pmsim::planner {
namespace {

Orders orders_from(const Segment& segment) {
    return {.tactics = *segment.tactics,
            .keys = segment.buttons,
            .forward = segment.forwardmove,
            .side = segment.sidemove,
            .holds_pitch = segment.pitch.has_value()};
}

}  // namespace

void GoldSrcPilot::transfer(Transfer& state) {
    state(planner_);
    if (state.is_restoring()) orders_.reset();
}

void GoldSrcPilot::begin(const Segment& segment) {
    if (segment.tactics) planner_.begin(orders_.emplace(orders_from(segment)));
}

void GoldSrcPilot::steer(const Segment& segment, const LastSent& last, Engine& engine, Command& command, View& view) {
    goldsrc::GoldSrcEngine& game = goldsrc_in(engine);
    if (!segment.tactics) {
        planner_.watch(game, command);
        return;
    }
    Orders& orders = orders_ ? *orders_ : orders_.emplace(orders_from(segment));
    orders.msec = command.msec;
    orders.view = view;
    // A segment that strafes sets no yaw, so the one held is the last frame's, or a teleport's.
    orders.last_view = orders.tactics.strafe || !last.exists ? view : last.view;
    const Decision decision = planner_.plan(game, orders, command.msec);
    command.buttons = decision.keys;
    if (!orders.tactics.strafe) return;

    // The stock client would cut a diagonal at Counter-Strike's 250 to 176 each way, which is a wish of only 248.9.
    Client client{.scales_moves = false, .old_keys = last.buttons, .is_first_frame = !last.exists};
    view = {decision.view.pitch, client.send_view(decision, command).yaw};
    if (!decision.strafes) return;
    const float upmove = command.upmove;
    client.send_moves(decision, {}, game.player().maxspeed, command);
    command.upmove = upmove;
}

}  // namespace pmsim::planner
