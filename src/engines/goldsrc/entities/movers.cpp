#include "engines/goldsrc/entities/movers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engines/goldsrc/entities/carrying.hpp"

namespace pmsim::goldsrc {
namespace {

/// False if the mover is blocked. `undo` then puts it back.
template <class Undo>
bool carry_load(Scene& scene, Entity& mover, const Carriage& carriage, float seconds, Undo undo) {
    Load load(scene, mover, carriage);
    const std::optional<Blocker> blocker = load.carry();
    if (!blocker) return true;
    undo();
    scene.moving().file(mover);
    mover.clock -= seconds;
    if (const auto react = behaviour_of(mover.kind).blocked) react(scene, mover, *blocker);
    load.put_back();
    return false;
}

void shift_mover(Scene& scene, Entity& mover, float seconds) {
    mover.clock += seconds;
    if (is_zero(mover.velocity)) return;
    const Vec3 from = mover.origin;
    const Vec3 shift = mover.velocity * seconds;
    const Carriage carriage{shifted(mover.box, shift), shift};
    scene.moving().place(mover, from + shift);
    if (mover.is_solid()) carry_load(scene, mover, carriage, seconds, [&] { mover.origin = from; });
}

/// False if it is blocked.
bool turn_mover(Scene& scene, Entity& mover, float seconds) {
    mover.clock += seconds;
    const Vec3 from = mover.angles;
    const Vec3 turn = mover.spin * seconds;
    mover.angles += turn;
    scene.moving().file(mover);
    if (!mover.is_solid()) return true;
    const Carriage carriage{mover.box, {}, Carriage::Turn{from, mover.angles, turn.y}};
    return carry_load(scene, mover, carriage, seconds, [&] { mover.angles = from; });
}

void move_mover(Scene& scene, Entity& mover, float seconds) {
    if (is_zero(mover.spin)) return shift_mover(scene, mover, seconds);
    const float start = mover.clock;
    const bool also_shifts = !is_zero(mover.velocity);
    if (!turn_mover(scene, mover, seconds) || !also_shifts) return;
    const float after_turn = std::exchange(mover.clock, start);
    shift_mover(scene, mover, seconds);
    mover.clock = std::max(mover.clock, after_turn);
}

void unwind_angles(Scene& scene, Entity& mover) {
    if (largest_magnitude(mover.angles) <= largest_angle) return;
    const auto unwound = [](float angle) {
        return std::abs(angle) > largest_angle ? std::fmod(angle, largest_angle) : angle;
    };
    scene.moving().set_angles(mover, {unwound(mover.angles.x), unwound(mover.angles.y), unwound(mover.angles.z)});
}

/// Returns the velocity or the spin that covers the way.
Vec3 set_out(Entity& mover, const Vec3& way, float speed, Think arrive) {
    const float seconds = length(way) / speed;
    mover.schedule(mover.clock + seconds, arrive);
    return way / seconds;
}

void finish_travel(Scene& scene, Entity& mover) {
    mover.due = -1;
    mover.on_arrival(scene, mover);
}

void arrive_at_origin(Scene& scene, Entity& mover) {
    if (length(mover.destination - mover.origin) > 1.0F / 32)
        return go_to(scene, mover, mover.destination, 100, mover.on_arrival);
    scene.moving().place(mover, mover.destination);
    mover.velocity = {};
    finish_travel(scene, mover);
}

void arrive_at_angles(Scene& scene, Entity& mover) {
    scene.moving().set_angles(mover, mover.destination);
    mover.spin = {};
    finish_travel(scene, mover);
}

}  // namespace

void run_mover(Scene& scene, Entity& mover) {
    const float due = mover.due;
    const float start = mover.clock;
    // A mover stops at its due time, and the rest of that frame is lost to it.
    const float seconds = due < start + scene.frame_seconds ? std::max(due - start, 0.0F) : narrow(scene.frame_seconds);
    if (seconds != 0) move_mover(scene, mover, seconds);
    unwind_angles(scene, mover);
    if (start < due && due <= mover.clock) {
        mover.due = 0;
        scene.set_now_to_server_time();
        if (mover.think != nullptr) mover.think(scene, mover);
    }
}

void go_to(Scene& scene, Entity& mover, const Vec3& origin, float speed, Think on_arrival) {
    mover.destination = origin;
    mover.on_arrival = on_arrival;
    if (mover.origin == origin) return arrive_at_origin(scene, mover);
    mover.velocity = set_out(mover, origin - mover.origin, speed, arrive_at_origin);
}

void swing_to(Scene& scene, Entity& mover, const Vec3& angles, float speed, Think on_arrival) {
    mover.destination = angles;
    mover.on_arrival = on_arrival;
    if (mover.angles == angles) return arrive_at_angles(scene, mover);
    mover.spin = set_out(mover, angles - mover.angles, speed, arrive_at_angles);
}

Vec3 far_end(const Entity& mover, float lip) {
    const Vec3& direction = mover.keys->direction;
    const Vec3 size = mover.size() - Vec3{2, 2, 2};
    const Vec3d parts = widen(magnitudes(Vec3{direction.x * size.x, direction.y * size.y, direction.z * size.z}));
    return mover.keys->origin + direction * narrow(parts.x + parts.y + parts.z - lip);
}

Vec3 hinge_axis(const Entity& mover) {
    constexpr int rolls = 64;
    constexpr int pitches = 128;
    if (mover.has_flag(rolls)) return {0, 0, 1};
    return mover.has_flag(pitches) ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
}

Vec3 far_angles(const Entity& mover) {
    constexpr int turns_backward = 2;
    const Vec3 axis = mover.has_flag(turns_backward) ? -hinge_axis(mover) : hinge_axis(mover);
    return mover.keys->angles + axis * mover.keys->distance;
}

}  // namespace pmsim::goldsrc
