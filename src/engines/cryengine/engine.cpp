#include "engines/cryengine/engine.hpp"

#include "engines/cryengine/columns.hpp"
#include "engines/row_transfer.hpp"

namespace pmsim::cryengine {
namespace {

FlyMode flymode_numbered(double number) { return static_cast<FlyMode>(static_cast<int>(number)); }

Player starting_player(const PlayerStart& start) {
    const auto own = [&](std::string_view name) { return start.own.number_or_default(player_keys(), name); };
    return {
        .origin = widen(start.origin),
        .velocity = widen(start.velocity),
        .view = start.view,
        .stance = start.ducked ? Stance::crouch : Stance::stand,
        .flymode = flymode_numbered(own(flymode_key.name)),
        .health = start.health,
        .gravity_scale = own("gravity"),
        .item_mass = own("item_mass"),
    };
}

}  // namespace

CryEngine::CryEngine(const Setup& setup)
    : context_{read_members(cvar_fields(), {}), Surroundings(setup.world)}, player_(starting_player(setup.player)) {
    update_cvars(setup.cvars);
    Move move{player_, context_, context_.cvars};
    find_starting_ground(move);
}

std::unique_ptr<Engine> CryEngine::clone() const { return std::make_unique<CryEngine>(*this); }

void CryEngine::transfer(Transfer& state, Frame& row) {
    state(player_, context_.cvars, context_.lowest_walkable_z);
    transfer_described(state, row);
}

void CryEngine::describe_start(Frame& frame) const {
    Player player = player_;
    Move move{player, context_, context_.cvars};
    take_view(move, player.view);
    choose_mode(move);
    move.body_target = player.origin + move.axes.forward;
    describe(move, frame);
}

void CryEngine::apply(const Effects& effects) {
    if (effects.velocity) player_.velocity = widen(*effects.velocity);
    if (effects.origin) place(widen(*effects.origin));
    if (effects.boost) player_.velocity += widen(*effects.boost);
    // On the ground the next step would throw the upward part away.
    if (effects.velocity.value_or(Vec3{}).z + effects.boost.value_or(Vec3{}).z > 0) player_.ground = {};
    if (const auto flymode = effects.keys.number(flymode_key.name)) player_.flymode = flymode_numbered(*flymode);
    update_cvars(effects.cvars);
}

void CryEngine::place(const Vec3d& origin) {
    player_.origin = origin;
    player_.ground = {};
    player_.ground_time = 0;
    player_.on_ladder = false;
    Move move{player_, context_, context_.cvars};
    find_starting_ground(move);
}

void CryEngine::update_cvars(const Values& values) {
    update_members(context_.cvars, cvar_fields(), values);
    // A slope of exactly the angle is walkable however its normal was rounded. An upright plane never is.
    context_.lowest_walkable_z = std::max(sin_cos_degrees(context_.cvars.max_climb_angle).cos - 1e-9, 1e-3);
}

void CryEngine::step(const Command& command, Frame& frame, Recorder* recorder) {
    Move move{player_, context_, context_.cvars, recorder, command.length_ms / 1000};
    const bool is_alive = player_.health > 0;
    if (is_alive) {
        move.buttons = command.buttons;
        move.input = {std::clamp(command.sidemove, -1.0F, 1.0F), std::clamp(command.forwardmove, -1.0F, 1.0F)};
    }
    run_frame(move, is_alive ? command.view : player_.view);
    describe(move, frame);
}

Box CryEngine::body() const { return narrow(box_of(player_.stance)); }

Vec3 CryEngine::gravity() const {
    return player_.flymode == FlyMode::off ? narrow(gravity_at(player_, context_)) : Vec3{};
}

Sweep CryEngine::sweep(const Box& box, const Vec3& from, const Vec3& to) {
    const Trace trace = context_.surroundings.sweep(widen(box), widen(from), widen(to) - widen(from));
    return {narrow(trace.fraction), narrow(trace.end), narrow(trace.normal), trace.started_solid};
}

bool CryEngine::is_blocked(const Box& box, const Vec3& origin) {
    return context_.surroundings.is_blocked(widen(box), widen(origin));
}

Handling CryEngine::handling() const { return handling_of(player_, context_.cvars, gravity_at(player_, context_)); }

}  // namespace pmsim::cryengine
