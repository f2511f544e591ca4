#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {
namespace {

/// How much of the way from walking to running the stamina allows. By default it starts below the threshold.
float running_share(const Cvars& cvars, float stamina) {
    if (cvars.stamina == 0 || stamina > cvars.staminathreshold) return 1;
    return cvars.staminathreshold <= 0.0001F ? 0 : stamina / cvars.staminathreshold;
}

float run_or_rest(Move& move) {
    Player& player = move.player;
    const Cvars& cvars = move.cvars;
    const UserCommand& command = move.command;
    const bool steers = command.forwardmove != 0 || command.sidemove != 0;
    const bool was_on_ladder = player.footing.on_ladder;
    if (command.run && steers && command.upmove >= 0 && !was_on_ladder) {
        player.stamina = std::max(player.ducked ? player.stamina : player.stamina - move.seconds, 0.0F);
        const float share = running_share(cvars, player.stamina);
        return cvars.walkspeed * (1 - share) + cvars.runspeed * share;
    }
    const bool is_idle = !steers && (command.upmove == 0 || !was_on_ladder);
    const float rate = is_idle ? cvars.staminarate * 1.25F : cvars.staminarate;
    player.stamina = std::min(player.stamina + rate * move.seconds, cvars.stamina);
    return cvars.walkspeed;
}

}  // namespace

void choose_speed(Move& move) {
    move.speed = move.player.noclip ? move.cvars.noclipspeed : run_or_rest(move);
    if (move.player.influence == Influence::sluggish) move.speed *= 0.33F;
}

}  // namespace pmsim::idtech4
