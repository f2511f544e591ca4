#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {
namespace {

bool touches_ladder(Move& move) {
    return move.context.surroundings.touches_ladder(box_of(move.player.stance), move.player.origin);
}

double climbing_speed(const Move& move) {
    double speed = move.player.filtered_move.y * move.cvars.stand_speed / 4;
    if (is_held(move, Button::sprint) && speed * speed > 0.1) speed *= 1.2;
    if (is_held(move, Button::jump)) speed += 3;
    return 0.8 * speed;
}

bool asks_to_let_go(const Move& move) {
    return is_held(move, Button::jump) || (move.was_on_ladder && is_newly_pressed(move, Button::use)) ||
           std::abs(move.input.x) > 0.5;
}

}  // namespace

void reach_for_ladder(Move& move) {
    Player& player = move.player;
    move.was_on_ladder = player.on_ladder;
    player.on_ladder = player.flymode == FlyMode::off &&
                       (player.on_ladder || (is_newly_pressed(move, Button::use) && touches_ladder(move)));
}

void climb(Move& move) {
    Player& player = move.player;
    const double speed = climbing_speed(move);
    player.velocity = up * speed;
    note(move, "ladder");
    const bool reached_ground = static_cast<bool>(drift(move).ground.solid);
    const bool is_clear = !touches_ladder(move);
    player.on_ladder = !(asks_to_let_go(move) || reached_ground || is_clear);
    if (is_clear && speed > 0) {
        // A hop over the edge at the top.
        player.velocity = move.axes.forward * 1.5 + up * 2.4;
        note(move, "leaving the ladder");
    }
}

}  // namespace pmsim::cryengine
