#include "engines/goldsrc/engine.hpp"

#include "core/transfer.hpp"
#include "engines/goldsrc/move/step.hpp"
#include "engines/goldsrc/plain/squad.hpp"

namespace pmsim::goldsrc {
namespace {

Player starting_player(const Rules& rules, const Settings& keys, const PlayerStart& start) {
    const auto own = [&](std::string_view name) { return narrow(start.own.number_or_default(keys, name)); };
    Buttons held;
    held.set(Button::jump, own("jump_held") != 0);
    held.set(Button::duck, own("duck_held") != 0);
    held.set(Button::use, own("use_held") != 0);
    return {
        .origin = start.origin,
        .velocity = start.velocity,
        .punch = narrow(start.own.vector("punchangle").value_or(Vec3d{})),
        .old_buttons = held,
        .mode = start.health > 0 ? Mode::walk : Mode::dead,
        .ducked = start.ducked,
        .eye_height = start.ducked ? ducked_eye_height : rules.eye_height,
        .health = start.health,
        .friction = own("friction"),
        .gravity = own("gravity"),
        .maxspeed = own("maxspeed"),
        .has_long_jump = rules.has_long_jump && own("longjump") != 0,
        .stamina = own("stamina"),
        .velocity_modifier = rules.has_stamina ? own("velocity_modifier") : 1,
    };
}

void set_health(Player& player, const Rules& rules, float health) {
    player.health = health;
    if (is_dead(player) == (health <= 0)) return;
    player.mode = health > 0 ? Mode::walk : Mode::dead;
    player.gibbed = false;
    player.eye_height = player.ducked ? ducked_eye_height : rules.eye_height;
}

void apply_segment_keys(Player& player, const Rules& rules, const Values& keys) {
    if (const auto maxspeed = keys.number("maxspeed")) player.maxspeed = narrow(*maxspeed);
    if (const auto punch = keys.vector("punchangle")) player.punch = narrow(*punch);
    if (const auto health = keys.number("health")) set_health(player, rules, narrow(*health));
}

Hull hull_for(const Box& box) {
    if (box.maxs == half_extents(Hull::point)) return Hull::point;
    return box.maxs == half_extents(Hull::ducked) ? Hull::ducked : Hull::standing;
}

/// Of all that a run may choose, only what moves crates can change how a map settles.
bool settles_alike(const Context& a, const Context& b) {
    const auto for_crates = [](const Cvars& cvars) {
        return std::array{cvars.gravity, cvars.friction, cvars.stopspeed, cvars.stepsize, cvars.maxvelocity};
    };
    return a.world == b.world && (a.world->entities->crates().empty() || for_crates(a.cvars) == for_crates(b.cvars));
}

/// Compiled as one function with no recorder in it, which lets the `Move` live in registers.
[[gnu::flatten]] void run_in_still_world(Player& player, Context& context, SpentTriggers& spent, const Command& command,
                                         Frame& frame) {
    run_command<Sse>(player, context, spent, nullptr, command, frame, nullptr);
}

/// The same once more, so that a still world pays nothing for live maps. Here the entities have their turn round a
/// plain frame too, and may have changed the player since the last.
[[gnu::flatten]] void run_on_live_map(Scene& map, Context& context, ShortWay& short_way, const Command& command,
                                      Frame& frame) {
    bool was_plain = false;
    run_command<Sse>(map.player, context, map.spent, &map, command, frame, nullptr, [&] {
        if (short_way.is_open()) short_way.try_to_open(map.player, context);
        was_plain = short_way.is_open() && short_way.play(map.player, context, &map.live, command, frame);
        return was_plain;
    });
    if (!was_plain) short_way.try_to_open(map.player, context);
}

}  // namespace

GoldSrcEngine::GoldSrcEngine(const Rules& rules, const Tables& tables, const Setup& setup)
    : tables_(&tables),
      build_(static_cast<Build>(setup.own.number("arithmetic").value_or(0))),
      player_(starting_player(rules, tables.player_keys, setup.player)),
      context_{rules, read_members(tables.cvars, setup.cvars), setup.world},
      spent_(*setup.world) {
    if (!setup.world->entities) return;
    const auto* settled = dynamic_cast<const GoldSrcEngine*>(setup.settled.get());
    if (settled != nullptr && settles_alike(context_, settled->context_)) {
        live_ = settled->live_;
        spent_ = settled->spent_;
    } else {
        live_.emplace(LiveMap{LiveWorld(*setup.world)});
        start_map(scene());
    }
}

Scene GoldSrcEngine::scene() {
    return {live_->server, *context_.world, live_->world,   context_.still,
            spent_,        player_,         context_.rules, context_.cvars};
}

std::unique_ptr<Engine> GoldSrcEngine::clone() const { return std::make_unique<GoldSrcEngine>(*this); }

void GoldSrcEngine::transfer(Transfer& state, Frame& row) {
    state(player_, context_.cvars, spent_);
    const Build own_build = build_;
    state(build_);
    if (build_ != own_build) context_ = {context_.rules, context_.cvars, context_.world};
    if (live_) state(live_->server, live_->world.moving());
    if (!state.is_restoring()) return;
    short_way_.close();
    describe_start(row);
}

void GoldSrcEngine::describe_start(Frame& frame) const {
    describe(frame);
    if (live_) live_->world.moving().table().describe(frame.entities);
}

void GoldSrcEngine::apply(const Effects& effects) {
    short_way_.close();
    if (effects.origin) player_.origin = *effects.origin;
    if (effects.velocity) player_.velocity = *effects.velocity;
    if (effects.boost) player_.velocity += *effects.boost;
    apply_segment_keys(player_, context_.rules, effects.keys);
    update_members(context_.cvars, tables_->cvars, effects.cvars);
}

[[gnu::flatten]] void GoldSrcEngine::step(const Command& command, Frame& frame, Recorder* recorder) {
    frame.msec = static_cast<float>(command.msec);
    if (short_way_.is_open() && recorder == nullptr && !live_ &&
        short_way_.play(player_, context_, nullptr, command, frame))
        return;
    step_ordinarily(command, frame, recorder);
}

[[gnu::noinline]] void GoldSrcEngine::step_ordinarily(const Command& command, Frame& frame, Recorder* recorder) {
    if (live_) {
        step_on_live_map(command, frame, recorder);
    } else if (is_usual(recorder)) {
        run_in_still_world(player_, context_, spent_, command, frame);
        short_way_.try_to_open(player_, context_);
    } else {
        run_in_any_case(nullptr, command, frame, recorder);
    }
    describe(frame);
}

[[gnu::noinline]] void GoldSrcEngine::step_on_live_map(const Command& command, Frame& frame, Recorder* recorder) {
    Scene map = scene();
    map.recorder = recorder;
    map.frame_number = frame.number;
    map.frame_seconds = command.length_ms / 1000;
    map.buttons = command.buttons;
    begin_command(map, command.msec);
    if (is_usual(recorder)) {
        run_on_live_map(map, context_, short_way_, command, frame);
    } else {
        run_in_any_case(&map, command, frame, recorder);
    }
    end_frame(map, frame);
}

[[gnu::noinline]] void GoldSrcEngine::run_in_any_case(Scene* map, const Command& command, Frame& frame,
                                                      Recorder* recorder) {
    short_way_.close();
    switch (build_) {
        case Build::sse: return run_command<Sse>(player_, context_, spent_, map, command, frame, recorder);
        case Build::windows_x87:
            return run_command<WindowsX87>(player_, context_, spent_, map, command, frame, recorder);
        case Build::linux_x87: return run_command<LinuxX87>(player_, context_, spent_, map, command, frame, recorder);
    }
}

void GoldSrcEngine::describe(Frame& frame) const {
    frame.base_velocity = by_parts(player_.base_velocity);
    frame.health = player_.health;
    frame.on_ladder = player_.mode == Mode::climb;
    frame.duck_state =
        player_.ducked ? DuckState::ducked : (player_.ducking ? DuckState::ducking : DuckState::standing);
    frame.water_level = static_cast<std::uint8_t>(player_.water_level);
    frame.punch = by_parts(player_.punch);
    const std::string_view ground = player_.grounded ? solid_name(*context_.world, player_.ground) : std::string_view();
    describe_motion(motion_of(player_), player_.view, ground, frame);
}

Box GoldSrcEngine::body() const { return {-half_extents(hull_of(player_)), half_extents(hull_of(player_))}; }

Vec3 GoldSrcEngine::gravity() const { return {0, 0, -gravity_factor(player_) * context_.cvars.gravity}; }

Sweep GoldSrcEngine::sweep(const Box& box, const Vec3& from, const Vec3& to) {
    const HullTrace trace = context_.collision<Sse>(live_world()).sweep(hull_for(box), from, to);
    return {trace.fraction, trace.end, trace.normal, trace.started_solid};
}

bool GoldSrcEngine::is_blocked(const Box& box, const Vec3& origin) {
    return context_.collision<Sse>(live_world()).is_blocked(hull_for(box), origin);
}

void GoldSrcEngine::arrange(const EntityPoses& entities) {
    if (live_) live_->world.moving().arrange(entities);
}

std::unique_ptr<Squad> GoldSrcEngine::make_squad() const {
    if (live_ || build_ != Build::sse || lane_kernels().empty()) return nullptr;
    return std::make_unique<GoldSrcSquad>(context_.rules, lane_kernels().front());
}

void GoldSrcEngine::warm(Warming stage, const Frame& last) const {
    const Hull hull = last.duck_state == DuckState::ducked ? Hull::ducked : Hull::standing;
    if (stage == Warming::lists) return context_.still.prefetch_lists(hull);
    prefetch(player_, short_way_, context_.rules, context_.cvars, context_.compass, context_.touches);
    context_.still.prefetch_state(hull);
    // Whether there is one stands at its end.
    prefetch(reinterpret_cast<const char*>(&live_)[sizeof(live_) - 1]);
}

}  // namespace pmsim::goldsrc
