#include "engines/idtech4/engine.hpp"

#include "engines/idtech4/columns.hpp"
#include "engines/row_transfer.hpp"

namespace pmsim::idtech4 {
namespace {

Player starting_player(const Context& context, const PlayerStart& start) {
    Player player{
        .origin = start.origin,
        .velocity = start.velocity,
        .ducked = start.ducked,
        .noclip = start.own.number("noclip").value_or(0) != 0,
        .health = start.health,
        .stamina = narrow(start.own.number("stamina").value_or(widen(context.cvars.stamina))),
    };
    set_height(player, context, start.ducked ? context.cvars.crouchheight : context.cvars.normalheight);
    return player;
}

Gravity downward(const Cvars& cvars) { return Gravity({0, 0, -cvars.gravity}); }

}  // namespace

Gravity gravity_of(const Setup& setup) {
    const std::optional<Vec3d> given = setup.own.vector("gravity_vector");
    return given ? Gravity(narrow(*given)) : downward(read_members(cvar_fields(), setup.cvars));
}

IdTech4Engine::IdTech4Engine(const Setup& setup)
    : context_{read_members(cvar_fields(), setup.cvars), gravity_of(setup), static_cast<int>(setup.timing.length_ms),
               setup.world, Tracer(*setup.world)},
      player_(starting_player(context_, setup.player)),
      has_gravity_vector_(setup.own.vector("gravity_vector").has_value()) {}

std::unique_ptr<Engine> IdTech4Engine::clone() const { return std::make_unique<IdTech4Engine>(*this); }

void IdTech4Engine::transfer(Transfer& state, Frame& row) {
    state(player_, context_.cvars, context_.gravity, context_.msec, has_gravity_vector_);
    transfer_described(state, row);
}

void IdTech4Engine::describe_start(Frame& frame) const {
    describe(directions_along(context_.gravity, {}, {}), {}, frame);
}

void IdTech4Engine::apply(const Effects& effects) {
    if (effects.origin) player_.origin = *effects.origin;
    if (effects.velocity) player_.velocity = *effects.velocity;
    if (!effects.cvars.entries().empty()) {
        update_members(context_.cvars, cvar_fields(), effects.cvars);
        if (!has_gravity_vector_) context_.gravity = downward(context_.cvars);
        set_height(player_, context_, player_.height);
    }
    apply_segment_keys(player_, effects.keys);
    if (effects.boost) player_.velocity += *effects.boost;
}

void IdTech4Engine::step(const Command& command, Frame& frame, Recorder* recorder) {
    const UserCommand sent = form_command(command);
    Move move = begin_move(player_, context_, sent, recorder);
    run_frame(move);
    frame.events.add(move.events);
    frame.msec = static_cast<float>(context_.msec);
    frame.forwardmove = sent.forwardmove;
    frame.sidemove = sent.sidemove;
    frame.upmove = sent.upmove;
    describe(move.directions, context_.yaw.turned_to(player_.model_yaw), frame);
}

void IdTech4Engine::describe(const Directions& directions, const Turn& body_turn, Frame& frame) const {
    const Footing& footing = player_.footing;
    frame.origin = player_.origin;
    frame.velocity = player_.velocity;
    frame.view = {player_.view.x, player_.view.y};
    frame.health = player_.health;
    frame.duck_state = player_.ducked ? DuckState::ducked : DuckState::standing;
    frame.on_ground = footing.walking;
    frame.ground = footing.walking ? footing.ground.name_in(*context_.world) : std::string_view();
    frame.on_ladder = footing.on_ladder;
    frame.water_level = static_cast<std::uint8_t>(footing.water_level);
    write_own_columns(player_, directions, body_turn, frame);
}

Vec3 IdTech4Engine::gravity() const { return player_.noclip ? Vec3{} : context_.gravity.vector(); }

Sweep IdTech4Engine::sweep(const Box& box, const Vec3& from, const Vec3& to) {
    const Trace trace = context_.tracer.sweep(box, from, to);
    return {trace.fraction, trace.end, trace.normal, is_blocked(box, from)};
}

bool IdTech4Engine::is_blocked(const Box& box, const Vec3& origin) { return context_.tracer.is_in_solid(box, origin); }

}  // namespace pmsim::idtech4
