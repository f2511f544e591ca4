#include <array>
#include <optional>
#include <span>
#include <utility>

#include "engines/causes.hpp"
#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {
namespace {

constexpr int most_passes = 4;

/// The mean velocity, which moves the player, and the one that the frame is to end with. Planes turn both.
struct Velocities {
    Vec3 mean;
    Vec3 last;
    bool on_crease = false;

    [[nodiscard]] bool press_on(const Vec3& normal) const { return dot(mean, normal) < 0.1F; }
    [[nodiscard]] Velocities clipped(const Vec3& normal) const { return {clip(mean, normal), clip(last, normal)}; }
    [[nodiscard]] Velocities along(const Vec3& line) const {
        return {line * dot(line, mean), line * dot(line, last), true};
    }
};

/// Empty when three planes leave no way on.
std::optional<Velocities> deflect(const Velocities& before, std::span<const Vec3> normals) {
    const auto first = std::ranges::find_if(normals, [&](const Vec3& normal) { return before.press_on(normal); });
    if (first == normals.end()) return before;
    Velocities trial = before.clipped(*first);
    for (const Vec3& second : normals) {
        if (&second == &*first || !trial.press_on(second)) continue;
        trial = trial.clipped(second);
        if (dot(trial.mean, *first) >= 0) continue;
        trial = before.along(unit(cross(*first, second)));
        const auto jams = [&](const Vec3& third) {
            return &third != &*first && &third != &second && trial.press_on(third);
        };
        if (std::ranges::any_of(normals, jams)) return std::nullopt;
    }
    return trial;
}

class Slide {
public:
    Slide(Move& move, SlideOptions options)
        : move_(move),
          player_(move.player),
          options_(options),
          last_velocity_(player_.velocity),
          time_left_(move.seconds) {
        const Footing& footing = player_.footing;
        if (options.gravity) {
            last_velocity_ += move.gravity.vector() * move.seconds;
            player_.velocity = (player_.velocity + last_velocity_) * 0.5F;
            if (footing.supported) press_against_ground(move);
            note(move, "gravity, first half");
        }
        if (footing.supported) normals_[count_++] = footing.ground_normal;
        // The first heading counts as a plane, so that the slide never turns back against it.
        normals_[count_++] = unit(player_.velocity);
    }

    /// False when the player jams.
    bool advance() {
        for (int pass = 0; pass < most_passes; ++pass) {
            Trace trace = sweep_by(move_, player_.origin, player_.velocity * time_left_);
            player_.origin = trace.end;
            time_left_ -= time_left_ * trace.fraction;
            if (trace.obstacle && options_.step_up) step_up(trace);
            if (!trace.obstacle) break;
            const Vec3 before = player_.velocity;
            const Deflection turn = turn_at(trace.normal);
            player_.velocity = turn.velocity;
            if (move_.recorder != nullptr) [[unlikely]]
                record_impact(*move_.recorder, trace.obstacle.name_in(*move_.context.world), trace.normal, before,
                              turn);
            if (turn.cause == Cause::too_many_planes || turn.cause == Cause::corner) return false;
        }
        return true;
    }

    void finish() {
        const Gravity& gravity = move_.gravity;
        if (options_.step_down && player_.footing.supported) {
            const Trace floor = sweep_by(move_, player_.origin, one_step_down());
            if (floor.obstacle && floor.fraction > 0.0001F) {
                player_.origin = floor.end;
                note(move_, "step down");
            }
        }
        if (options_.gravity) {
            player_.velocity = last_velocity_;
            note(move_, "gravity, second half");
        } else if (dot(gravity.flat(player_.velocity), gravity.flat(last_velocity_)) < 0) {
            player_.velocity = gravity.vertical(player_.velocity);
            note_cause(move_.recorder, Cause::turned_back);
            note(move_, "stop on reversing");
        }
    }

private:
    [[nodiscard]] Vec3 one_step_down() const { return move_.gravity.down() * move_.cvars.stepsize; }

    [[nodiscard]] bool is_floor(const Trace& trace) const { return move_.gravity.rise(trace.normal) > walkable_rise; }

    /// If a step gets farther, takes it and replaces `blocked` with the sweep across.
    void step_up(Trace& blocked) {
        const Footing& footing = player_.footing;
        if (!footing.supported && !footing.on_ladder && !is_floor(sweep_by(move_, player_.origin, one_step_down())))
            return;
        const Trace up = sweep_by(move_, player_.origin, -one_step_down());
        const Trace across = sweep_by(move_, up.end, player_.velocity * time_left_);
        const Trace down = sweep_by(move_, across.end, one_step_down());
        // The game compares these fractions as they are, although they are of different lengths.
        if ((down.obstacle && !is_floor(down)) || across.fraction <= blocked.fraction) return;
        player_.origin = down.end;
        time_left_ -= time_left_ * across.fraction;
        blocked = across;
        note(move_, "step up");
    }

    Deflection turn_at(const Vec3& normal) {
        if (count_ == normals_.size()) return {{}, Cause::too_many_planes};
        const auto is_same = [&](const Vec3& known) { return dot(normal, known) > 0.999F; };
        if (std::ranges::any_of(std::span(normals_).first(count_), is_same)) return {player_.velocity + normal};
        normals_[count_++] = normal;
        const auto turned = deflect({player_.velocity, last_velocity_}, std::span(normals_).first(count_));
        if (!turned) return {{}, Cause::corner};
        last_velocity_ = turned->last;
        return {turned->mean, turned->on_crease ? std::optional(Cause::crease) : std::nullopt};
    }

    Move& move_;
    Player& player_;
    SlideOptions options_;
    Vec3 last_velocity_;
    float time_left_;
    std::array<Vec3, 5> normals_;
    std::size_t count_ = 0;
};

}  // namespace

void press_against_ground(Move& move) {
    Player& player = move.player;
    const Footing& footing = player.footing;
    const Vec3 before = std::exchange(player.velocity, clip(player.velocity, footing.ground_normal));
    if (move.recorder != nullptr && !footing.walking && dot(before, footing.ground_normal) < 0) [[unlikely]]
        move.recorder->impact(footing.ground.name_in(*move.context.world), footing.ground_normal, before,
                              player.velocity);
}

[[gnu::noinline]] void slide(Move& move, SlideOptions options) {
    Slide motion(move, options);
    const bool is_free = motion.advance();
    note(move, "slide");
    if (is_free) motion.finish();
}

}  // namespace pmsim::idtech4
