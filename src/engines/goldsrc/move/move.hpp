#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "pmsim/core/events.hpp"
#include "pmsim/core/recorder.hpp"

#include "engines/goldsrc/collision/collision.hpp"
#include "engines/goldsrc/move/compass.hpp"
#include "engines/goldsrc/player.hpp"
#include "engines/goldsrc/settings.hpp"
#include "engines/goldsrc/touches.hpp"
#include "engines/sightings.hpp"

// What the stages of one step share. `A` is the `Arithmetic` of a build of the game. A formula is worked in its wide
// number from `A::wide` up to `narrow`, and in 64 bits from `widen` or a constant without an F. Anything else is a
// 32-bit float. The order of a product shows in the last bit, so none may be rearranged.

namespace pmsim::goldsrc {

/// What the stages work with, besides the player and a live map's entities.
struct Context {
    Rules rules;
    Cvars cvars;
    std::shared_ptr<const World> world;
    StillWorld still{*world};
    Compass compass;
    ContactList<Slot<Solid>> contacts;
    Touches touches;

    template <class A>
    Collision<A> collision(LiveWorld* live) {
        return {*world, still, live};
    }
};

/// A step under way.
template <class A>
struct Move {
    Player& player;
    const Rules& rules;
    const Cvars& cvars;
    Collision<A> collision;
    Compass& compass;
    ContactList<Slot<Solid>>& contacts;
    Touches& touches;
    Recorder* recorder;

    int msec;
    float seconds;
    Buttons buttons;
    View view;
    float forwardmove;
    float sidemove;
    float upmove;
    float yaw_step;

    float speed_limit = 0;
    float roll = 0;
    Slot<Ladder> ladder;

    Sightings seen;
    Events events;
    std::optional<View> forced_view;

    [[nodiscard]] bool is_held(Button button) const { return buttons.has(button); }
    [[nodiscard]] bool is_newly_pressed(Button button) const {
        return is_held(button) && !player.old_buttons.has(button);
    }

    HullTrace sweep(const Vec3& from, const Vec3& to) { return collision.sweep(hull_of(player), from, to); }
    bool is_blocked(const Vec3& origin) { return collision.is_blocked(hull_of(player), origin); }

    // These are for the view that `read_input` has given the player. Few steps need both.
    Directions<float> directions() {
        if (is_upright()) return compass.directions(aim(), {view.yaw, yaw_step});
        return compass.template directions<A>(player.view.pitch, player.view.yaw, roll);
    }
    Wish<float> level_wish() {
        if (!is_upright()) return goldsrc::level_wish<A>(directions(), forwardmove, sidemove, speed_limit);
        return forwardmove == 0 && sidemove == 0 ? Wish<float>{} : compass.level_wish(aim(), {view.yaw, yaw_step});
    }

    /// Lists a solid that the move has met, if it is a live map's entity.
    void touch(Slot<Solid> solid) {
        if (const EntitySlot entity = collision.entity_named_by(solid)) [[unlikely]]
            touches.add(entity, player.velocity);
    }

    /// Tells `--explain` that a stage has finished.
    void note(std::string_view stage) const {
        if (recorder != nullptr) [[unlikely]]
            recorder->stage(stage, player.origin, player.velocity);
    }

    /// A recorder would show the signs of zeros that the compass's short way drops.
    [[nodiscard]] bool is_upright() const {
        return std::is_same_v<A, Sse> && recorder == nullptr && has_same_bits(roll, 0);
    }
    [[nodiscard]] Aim<float> aim() const {
        return {forwardmove, sidemove, speed_limit, player.view.pitch, player.view.yaw};
    }
};

template <class A>
Move<A> begin_move(Player& player, Context& context, LiveWorld* live, const Command& command, int msec,
                   Recorder* recorder) {
    context.contacts.clear();
    return {.player = player,
            .rules = context.rules,
            .cvars = context.cvars,
            .collision = context.collision<A>(live),
            .compass = context.compass,
            .contacts = context.contacts,
            .touches = context.touches,
            .recorder = recorder,
            .msec = msec,
            .seconds = seconds_in(static_cast<float>(msec)),
            .buttons = command.buttons,
            .view = {command.view.pitch, command.view.yaw},
            .forwardmove = command.forwardmove,
            .sidemove = command.sidemove,
            .upmove = command.upmove,
            .yaw_step = command.yaw_step};
}

}  // namespace pmsim::goldsrc
