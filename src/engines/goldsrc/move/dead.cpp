#include "engines/causes.hpp"
#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {

void toss_body(Move& move) {
    Player& player = move.player;
    check_water(move);
    if (player.velocity.z > 0) player.ground = nullptr;
    if (player.ground != nullptr && is_zero(player.velocity) && is_zero(player.base_velocity)) return;

    clamp_velocity(move);
    player.velocity.z -= gravity_factor(player) * move.cvars.gravity * move.seconds;
    player.velocity.z += player.base_velocity.z * move.seconds;
    player.base_velocity.z = 0;
    clamp_velocity(move);
    note(move, "gravity");

    player.velocity += player.base_velocity;
    clamp_velocity(move);
    const HullTrace trace = sweep(move, player.origin, player.origin + player.velocity * move.seconds);
    player.velocity -= player.base_velocity;
    player.origin = trace.end;
    clamp_velocity(move);

    if (trace.fraction < 1) {
        const Vec3 before = player.velocity;
        const bool rests = trace.all_solid || is_floor(trace.normal);
        if (rests) player.ground = trace.solid;
        const Cause cause = trace.all_solid ? Cause::trapped : Cause::body_rests;
        const Deflection turn = rests ? Deflection{{}, cause} : Deflection{clip(before, trace.normal, 1)};
        player.velocity = turn.velocity;
        if (move.recorder != nullptr) record_impact(*move.recorder, trace.solid->name, trace.normal, before, turn);
    }
    note(move, "body move");
    if (!trace.all_solid) check_water(move);
}

}  // namespace pmsim::goldsrc
