#include "search/explore/move.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "math/arithmetic.hpp"

namespace pmsim::search {
namespace {

Buttons all_buttons(const Move& move) {
    Buttons buttons = move.buttons;
    buttons.set(Button::forward, move.forward > 0);
    buttons.set(Button::back, move.forward < 0);
    buttons.set(Button::moveright, move.right > 0);
    buttons.set(Button::moveleft, move.right < 0);
    return buttons;
}

AutoActions actions_of(const Move& move) {
    AutoActions actions;
    for (const AutoActionInfo& info : auto_action_table) {
        if (move.actions.has(info.action))
            actions[info.action] =
                AutoUse{.is_variant = info.action == AutoAction::ducktap && move.has_instant_ducktap};
    }
    return actions;
}

std::optional<Strafe> strafe_of(const Move& move) {
    if (move.manner == Move::Manner::look) return std::nullopt;
    return Strafe{.type = move.manner == Move::Manner::strafe ? Strafe::Type::max_accel : Strafe::Type::max_angle,
                  .dir = Strafe::Dir::yaw,
                  .yaw = move.yaw};
}

KeyChoice keys_of(const Move& move) {
    using enum StrafeKeys;
    constexpr std::array<std::array<StrafeKeys, 3>, 3> by_signs{
        {{back_left, back, back_right}, {left, forward, right}, {forward_left, forward, forward_right}}};
    const StrafeKeys keys = by_signs[move.forward + 1][move.right + 1];
    return {keys, keys, keys, keys};
}

}  // namespace

void write_segment(const Leg& leg, float full_move, const std::shared_ptr<Tactics>& tactics, Segment& segment) {
    const Move& move = leg.move;
    const bool looks = move.manner == Move::Manner::look;
    segment.frames = leg.frames;
    segment.forwardmove = static_cast<float>(move.forward) * full_move;
    segment.sidemove = static_cast<float>(move.right) * full_move;
    segment.upmove = static_cast<float>(move.up) * full_move;
    segment.buttons = all_buttons(move);
    segment.pitch = move.pitch && !leg.is_sequel ? std::optional<float>(*move.pitch) : std::nullopt;
    segment.yaw = looks && !leg.is_sequel ? std::optional(move.yaw) : std::nullopt;
    segment.yaw_step = move.yaw_step;
    tactics->strafe = strafe_of(move);
    tactics->actions = actions_of(move);
    if (looks && !move.actions.any()) {
        segment.tactics.reset();
    } else if (segment.tactics != tactics) {
        segment.tactics = tactics;
    }
}

void write_lines(const Leg& leg, double frametime, std::vector<ScriptLine>& lines) {
    const Move& move = leg.move;
    Bulk bulk{.strafe = strafe_of(move),
              .actions = actions_of(move),
              .buttons = all_buttons(move),
              .up = move.up > 0,
              .down = move.up < 0,
              .frametime = frametime,
              .pitch = move.pitch ? std::optional<float>(*move.pitch) : std::nullopt,
              .frames = leg.frames};
    lines.clear();
    if (!bulk.strafe) bulk.yaw = narrow(std::round(widen(move.yaw + move.yaw_step) * 100) / 100 + 0.0);
    if (move.yaw_step == 0) {
        lines.emplace_back(std::move(bulk));
        return;
    }
    // A script turns steadily only by strafing, which cannot also set the view, and is told its keys by a line.
    if (!leg.is_sequel) {
        lines.emplace_back(ButtonsLine{keys_of(move)});
        std::get<Bulk>(lines.emplace_back(bulk)).frames = 1;
        if (--bulk.frames == 0) return;
    }
    bulk.yaw.reset();
    bulk.buttons = move.buttons;
    bulk.strafe = {.type = Strafe::Type::const_yaw_speed,
                   .dir = move.yaw_step > 0 ? Strafe::Dir::left : Strafe::Dir::right,
                   .yaw_speed = narrow(std::round(std::abs(move.yaw_step) / frametime))};
    lines.emplace_back(std::move(bulk));
}

struct Trail::Link {
    Link(std::shared_ptr<Link> earlier, const Move& made, std::uint32_t count)
        : before(std::move(earlier)), move(made), frames(count) {}
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    /// Left to themselves, the links of a long trail would free each other until the stack overflowed.
    ~Link() {
        while (before.use_count() == 1) before = std::shared_ptr(before->before);
    }

    std::shared_ptr<Link> before;
    Move move;
    std::uint32_t frames;
};

Trail Trail::then(const Leg& leg) const {
    if (leg.frames == 0) return *this;
    Trail longer;
    longer.last_ = leg.is_sequel ? std::make_shared<Link>(last_->before, leg.move, last_->frames + leg.frames)
                                 : std::make_shared<Link>(last_, leg.move, leg.frames);
    return longer;
}

std::vector<Leg> Trail::legs() const {
    std::vector<Leg> legs;
    for (const Link* link = last_.get(); link != nullptr; link = link->before.get())
        legs.push_back({link->move, link->frames});
    std::ranges::reverse(legs);
    return legs;
}

}  // namespace pmsim::search
