#pragma once

#include "engines/source/info.hpp"
#include "engines/source/move/move.hpp"

namespace pmsim::source::moon {

struct State {
    float jumps = 0;
};

inline constexpr Cvar hop_limit = &Cvars::own_1;

inline const CvarTable& cvars() {
    static const CvarTable table = sdk_cvars_with({
        .defaults = {{&Cvars::gravity, 130}},
        .added = {{hop_limit, {"moon_hop_limit", Setting::Kind::number, "The speed that a jump is cut to", 400}}},
    });
    return table;
}

inline void jump(Move& move) {
    if (!can_jump(move)) return;
    cap_hop(move, move.cvars.*hop_limit);
    source::jump(move);
    move.player.own.as<State>().jumps += 1;
}

inline constexpr Game game{
    .jump_speed = 200,
    .cvars = cvars,
    .start = [](Player& player, const PlayerStart& /*given*/) { player.own.start_as(State{}); },
    .describe = [](const Player& player, Frame& frame) { frame.own[0] = player.own.as<State>().jumps; },
    .jump = jump,
};

inline EngineInfo info() {
    EngineInfo info = info_of(game, "moon", "A game on the Moon");
    info.columns = {own_column<0>("jumps", "The jumps so far")};
    info.start = [](const Setup& setup) { return start_game(game, setup); };
    return info;
}

}  // namespace pmsim::source::moon
