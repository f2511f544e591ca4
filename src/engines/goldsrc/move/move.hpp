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

    float speed_limit = 0;
    Vec3 forward;
    Vec3 right;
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
            .seconds = narrow(msec * 0.001),
            .buttons = command.buttons,
            .view = command.view,
            .forwardmove = command.forwardmove,
            .sidemove = command.sidemove,
            .upmove = command.upmove};
}

/// The forward and side moves as one vector, not yet rounded.
template <class A>
Vector3<Wide<A>> wish_along(const Move<A>& move, const Vec3& forward, const Vec3& right) {
    return A::wide(forward) * move.forwardmove + A::wide(right) * move.sidemove;
}

}  // namespace pmsim::goldsrc
