// What will become of the player. It is the engine's own stages, except where hlstrafe rounds in its own way.
#include <utility>

#include "input/planner/situation.hpp"

namespace pmsim::planner {
namespace {

goldsrc::Move move_of(const Situation& now, Ghost& ghost, Buttons keys = {}, Recorder* recorder = nullptr) {
    return goldsrc::begin_move(ghost.player, now.context, {.buttons = keys}, now.orders.msec, recorder);
}

double full_speed(const Vec3& velocity) {
    return std::sqrt(level_dot(velocity, velocity) + widen(velocity.z * velocity.z));
}

void predict_bunnyhop_cap(const Situation& now, Vec3& velocity) {
    const goldsrc::Rules& rules = now.context.rules;
    const double cap = rules.jump_cap * now.top_speed;
    const double speed = full_speed(velocity);
    if (now.context.cvars.bhopcap == 0 || cap <= 0 || speed <= cap) return;
    velocity = narrow(widen(velocity) * (cap / speed * widen(narrow(rules.jump_cap_cut))));
}

/// Hears a slide's impacts, and repeats the sweep that led to each in order to learn its fraction.
class SweepLog final : public Recorder {
public:
    SweepLog(const Situation& now, const goldsrc::Player& player, SlideSweeps& sweeps)
        : tracer_(now.context.tracer),
          player_(player),
          sweeps_(sweeps),
          from_(player.origin),
          time_left_(now.seconds) {}

    void stage(std::string_view /*name*/, const Vec3& /*origin*/, const Vec3& /*velocity*/) override {}

    void impact(std::string_view /*solid*/, const Vec3& normal, const Vec3& before, const Vec3& /*after*/) override {
        const float fraction = tracer_.sweep(hull_of(player_), from_, from_ + before * time_left_).fraction;
        sweeps_[count_++] = {fraction, normal.z};
        time_left_ -= time_left_ * fraction;
        from_ = player_.origin;
    }

    /// Adds the sweep that struck nothing, if the slide got that far.
    void finish() {
        if (count_ < sweeps_.size() && !is_zero(player_.velocity)) sweeps_[count_] = {1, 0};
    }

private:
    HullTracer& tracer_;
    const goldsrc::Player& player_;
    SlideSweeps& sweeps_;
    Vec3 from_;
    float time_left_;
    std::size_t count_ = 0;
};

void slide_and_log(const Situation& now, Ghost& ghost, SlideSweeps& sweeps) {
    SweepLog log(now, ghost.player, sweeps);
    goldsrc::Move move = move_of(now, ghost, {}, &log);
    goldsrc::slide(move);
    log.finish();
}

}  // namespace

void find_ground(const Situation& now, Ghost& ghost) {
    goldsrc::Player& player = ghost.player;
    player.ground = nullptr;
    if (player.velocity.z > 180) return;
    const HullTrace& below = now.context.tracer.ground_below(hull_of(player), player.origin);
    if (!goldsrc::is_floor(below.normal)) return;
    player.ground = below.solid;
    if (!below.started_solid) player.origin = below.end;
}

bool is_swimming(const Situation& now, const Ghost& ghost) {
    if (now.context.world->liquids.empty()) return false;
    Ghost copy = ghost;
    goldsrc::Move move = move_of(now, copy);
    goldsrc::check_water(move);
    return copy.player.water_level >= 2;
}

bool has_room_to_stand(const Situation& now, const Ghost& ghost) {
    return !now.context.tracer.is_blocked(Hull::standing, ghost.player.origin + Vec3{0, 0, 18});
}

void predict_duck(const Situation& now, Ghost& ghost, bool is_down, bool was_down) {
    if (!is_down && is_standing(ghost)) return;
    ghost.player.old_buttons.set(Button::duck, was_down);
    goldsrc::Move move = move_of(now, ghost, is_down ? Buttons{Button::duck} : Buttons{});
    goldsrc::duck(move);
}

void predict_jump(const Situation& now, Ghost& ghost, bool is_duck_down) {
    goldsrc::Player& player = ghost.player;
    Vec3& velocity = player.velocity;
    predict_bunnyhop_cap(now, velocity);
    if (player.has_long_jump && is_duck_down && !is_standing(ghost) && player.duck_timer > 0 &&
        full_speed(velocity) > 50) {
        const math::SinCos yaw = math::sin_cos(radians(now.orders.last_view.yaw));
        const double flatness = math::cos(radians(now.orders.last_view.pitch));
        velocity = narrow(Vec3d{yaw.cos, yaw.sin} * flatness * 350 * 1.6);
    }
    velocity.z = narrow(std::sqrt(2 * 800 * 45.0));
    if (player.stamina > 0) velocity.z *= goldsrc::stamina_factor(player);
    player.ground = nullptr;
}

void predict_friction(const Situation& now, Ghost& ghost) {
    Vec3& velocity = ghost.player.velocity;
    ghost.speed_before_friction = level_speed(velocity);
    if (is_on_ground(ghost)) {
        goldsrc::Move move = move_of(now, ghost);
        goldsrc::apply_friction(move);
        if (ghost.player.stamina > 0) {
            const Vec3 slowed =
                velocity * (now.orders.is_script ? goldsrc::stamina_factor(ghost.player) : goldsrc::stamina_drag(move));
            velocity = {slowed.x, slowed.y, velocity.z};
        }
    }
    const float limit = now.context.cvars.maxvelocity;
    velocity = highest(lowest(velocity, {limit, limit, limit}), {-limit, -limit, -limit});
}

[[gnu::noinline]] void predict_move(const Situation& now, Ghost& ghost, SlideSweeps* sweeps) {
    goldsrc::Player& player = ghost.player;
    player.base_velocity = {};
    goldsrc::Move move = move_of(now, ghost);
    goldsrc::apply_first_half_of_gravity(move);
    if (is_on_ground(ghost)) {
        // The planner counts stamina with the friction.
        const float stamina = std::exchange(player.stamina, 0.0F);
        player.velocity.z = 0;
        goldsrc::move_on_ground(move);
        player.stamina = stamina;
    } else if (sweeps != nullptr) {
        slide_and_log(now, ghost, *sweeps);
    } else {
        goldsrc::slide(move);
    }
    find_ground(now, ghost);
    goldsrc::apply_second_half_of_gravity(move);
    if (is_on_ground(ghost)) player.velocity.z = 0;
}

[[gnu::noinline]] void look_ahead(const Situation& now, Ghost& ghost, SlideSweeps* sweeps) {
    if (!strafe(now, ghost)) accelerate_along_keys(now, ghost);
    predict_move(now, ghost, sweeps);
}

}  // namespace pmsim::planner
