#include "engines/source/engine.hpp"

#include "core/transfer.hpp"

namespace pmsim::source {
namespace {

Player starting_player(const Game& game, const PlayerStart& start) {
    Player player{
        .origin = start.origin,
        .velocity = start.velocity,
        .was_displaced = true,
        .ducked = start.ducked,
        .eye_height = start.ducked ? game.low.eye_height : game.tall.eye_height,
        .health = std::trunc(start.health),
        .punch = narrow(start.own.vector("punchangle").value_or(Vec3d{})),
        .gravity = narrow(start.own.number_or_default(player_keys(), "gravity")),
        .maxspeed = narrow(start.own.number("maxspeed").value_or(0)),
    };
    if (game.start != nullptr) game.start(player, start);
    return player;
}

DuckState duck_state_of(const Player& player) {
    if (player.ducked) return DuckState::ducked;
    return player.changing ? DuckState::ducking : DuckState::standing;
}

}  // namespace

SourceEngine::SourceEngine(const Game& game, const Setup& setup)
    : context_{game, read_members(game.cvars(), setup.cvars), narrow(setup.timing.length_ms / 1000),
               Collision(setup.world)},
      player_(starting_player(game, setup.player)),
      triggers_(*setup.world, setup.player.name) {}

std::unique_ptr<Engine> SourceEngine::clone() const { return std::make_unique<SourceEngine>(*this); }

void SourceEngine::transfer(Transfer& state, Frame& row) {
    state(player_, context_.cvars, context_.seconds, triggers_, row.view);
    if (state.is_restoring()) describe(row);
}

void SourceEngine::describe_start(Frame& frame) const { describe(frame); }

void SourceEngine::apply(const Effects& effects) {
    if (effects.origin) {
        player_.origin = *effects.origin;
        player_.was_displaced = true;
    }
    if (effects.velocity) player_.velocity = *effects.velocity;
    if (effects.boost) player_.velocity += *effects.boost;
    update_members(context_.cvars, context_.game.cvars(), effects.cvars);
}

void SourceEngine::step(const Command& command, Frame& frame, Recorder* recorder) {
    Move move = begin_move(player_, context_, command, recorder);
    run_tick(move, triggers_);
    frame.events.add(move.events);
    frame.forced_view = move.forced_view;
    frame.view = {command.view.pitch, command.view.yaw};
    frame.msec = 1000 * context_.seconds;
    describe(frame);
}

void SourceEngine::describe(Frame& frame) const {
    frame.origin = by_parts(player_.origin);
    frame.velocity = by_parts(player_.velocity);
    frame.base_velocity = by_parts(player_.base_velocity);
    frame.on_ground = static_cast<bool>(player_.ground);
    frame.ground = context_.collision.name_of(player_.ground);
    frame.on_ladder = player_.on_ladder;
    frame.duck_state = duck_state_of(player_);
    frame.water_level = static_cast<std::uint8_t>(player_.water_level);
    frame.health = player_.health;
    frame.fall_velocity = player_.fall_velocity;
    frame.punch = by_parts(player_.punch);
    if (context_.game.describe != nullptr) context_.game.describe(player_, frame);
}

Box SourceEngine::body() const { return stance_of(player_, context_.game).box; }

Vec3 SourceEngine::gravity() const { return {0, 0, -gravity_of(player_, context_.cvars)}; }

Sweep SourceEngine::sweep(const Box& box, const Vec3& from, const Vec3& to) {
    const Trace trace = context_.collision.sweep(box, from, to);
    return {trace.fraction, trace.end, trace.normal, trace.began_inside};
}

bool SourceEngine::is_blocked(const Box& box, const Vec3& origin) { return context_.collision.is_blocked(box, origin); }

}  // namespace pmsim::source
