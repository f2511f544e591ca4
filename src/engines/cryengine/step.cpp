#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {
namespace {

void follow_ground(Move& move) {
    Player& player = move.player;
    player.ground_time = is_on_ground(player) ? player.ground_time + move.seconds : 0;
    player.smoothed_normal += (player.ground.normal - player.smoothed_normal) * std::min(1.0, move.seconds / 0.15);
}

}  // namespace

void find_starting_ground(Move& move) {
    Player& player = move.player;
    if (const Trace below = sweep(move, up * -ground_reach); player.velocity.z <= 0 && found_ground(move, below)) {
        player.ground = {below.solid, below.normal};
        player.ground_time = 1;
        player.smoothed_normal = below.normal;
    }
}

void run_frame(Move& move, const View& view) {
    take_view(move, view);
    filter_move(move);
    reach_for_ladder(move);
    choose_mode(move);
    control_body(move);
    if (move.mode != Mode::swim) move.player.swimming = {};
    switch (move.mode) {
        case Mode::fly: fly(move); break;
        case Mode::ladder: climb(move); break;
        case Mode::zero_g: use_thrusters(move); break;
        case Mode::swim: swim(move); break;
        case Mode::ground: move_on_ground(move); break;
        case Mode::air:
            move.request = walking_request(move);
            move_in_air(move, move.request);
            break;
    }
    follow_ground(move);
    use_teleport(move);
    move.player.old_buttons = move.buttons;
}

}  // namespace pmsim::cryengine
