#pragma once

#include "engines/causes.hpp"
#include "engines/goldsrc/move/gravity.hpp"
#include "engines/goldsrc/move/position.hpp"
#include "engines/goldsrc/move/slide.hpp"

namespace pmsim::goldsrc {

template <class A>
void toss_body(Move<A>& move) {
    Player& player = move.player;
    check_water(move);
    if (player.velocity.z > 0) player.ground = {};
    if (player.ground && is_zero(player.velocity) && is_zero(player.base_velocity)) return;

    clamp_velocity(move);
    player.velocity.z = narrow(player.velocity.z - A::wide(gravity_factor(player)) * move.cvars.gravity * move.seconds);
    spend_vertical_base_velocity(move);
    clamp_velocity(move);
    move.note("gravity");

    player.velocity += player.base_velocity;
    clamp_velocity(move);
    const HullTrace trace = move.sweep(player.origin, A::advanced(player.origin, player.velocity, move.seconds));
    player.velocity -= player.base_velocity;
    player.origin = trace.end;
    clamp_velocity(move);

    if (trace.fraction < 1) {
        const Vec3 before = player.velocity;
        const bool rests = trace.all_solid || is_floor(trace.normal);
        if (rests) player.ground = trace.solid;
        if (!trace.all_solid) {
            move.contacts.add({trace.solid, trace.normal, before, trace.fraction});
            move.touch(trace.solid);
        }
        const Cause cause = trace.all_solid ? Cause::trapped : Cause::body_rests;
        const Deflection turn = rests ? Deflection{{}, cause} : Deflection{clip<A>(before, trace.normal, 1)};
        player.velocity = turn.velocity;
        if (move.recorder != nullptr)
            record_impact(*move.recorder, move.collision.name_of(trace.solid), trace.normal, before, turn);
    }
    move.note("body move");
    if (!trace.all_solid) check_water(move);
}

}  // namespace pmsim::goldsrc
