#include <array>
#include <span>

#include "engines/causes.hpp"
#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

constexpr std::size_t most_legs = 4;

Vec3 clip(const Vec3& velocity, const Vec3& normal, float rebound) {
    const Vec3 clipped = velocity - normal * (dot(velocity, normal) * rebound);
    const float remainder = dot(clipped, normal);
    return remainder < 0 ? clipped - normal * remainder : clipped;
}

Vec3 glance_off(const Move& move, const Vec3& velocity, const Vec3& normal) {
    return clip(velocity, normal, is_walkable(normal) ? 1 : 1 + move.cvars.bounce * (1 - move.player.surface_friction));
}

Deflection thread_between(const Vec3& velocity, std::span<const Vec3> normals) {
    Vec3 turned;
    for (const Vec3& normal : normals) {
        turned = clip(velocity, normal, 1);
        const auto blocks = [&](const Vec3& other) { return &other != &normal && dot(turned, other) < 0; };
        if (std::ranges::none_of(normals, blocks)) return {by_parts(turned)};
    }
    if (normals.size() != 2) return {{}, Cause::corner};
    const Vec3 crease = unit(cross(normals[0], normals[1]));
    return {crease * dot(crease, turned), Cause::crease};
}

/// False when the player is trapped in a solid.
bool slide_legs(Move& move) {
    Player& player = move.player;
    Vec3& velocity = player.velocity;
    const Vec3 entry = by_parts(velocity);
    Vec3 unturned = by_parts(velocity);
    std::array<Vec3, most_legs> normals;
    std::size_t count = 0;
    float time_left = move.seconds;
    bool moved = false;

    for (std::size_t leg = 0; leg < most_legs && dot(velocity, velocity) != 0; ++leg) {
        const Trace trace = sweep(move, player.origin, player.origin + velocity * time_left);
        if (trace.trapped) {
            note_cause(move.recorder, Cause::trapped, move.collision.name_of(trace.obstacle));
            return false;
        }
        if (trace.fraction == 1 && is_blocked(move, trace.end)) {
            note_cause(move.recorder, Cause::ends_in_solid);
            velocity = {};
            break;
        }
        if (trace.fraction > 0) {
            player.origin = by_parts(trace.end);
            unturned = by_parts(velocity);
            count = 0;
            moved = true;
        }
        if (trace.fraction == 1) break;

        time_left -= time_left * trace.fraction;
        normals[count++] = by_parts(trace.normal);
        move.contacts.add({trace.obstacle, by_parts(trace.normal), by_parts(velocity), trace.fraction});
        const Vec3 before = by_parts(velocity);
        Deflection turn;
        if (count == 1 && !player.ground && !player.on_ladder) {
            unturned = glance_off(move, unturned, trace.normal);
            turn.velocity = by_parts(unturned);
        } else {
            const Deflection threaded = thread_between(unturned, {normals.data(), count}).unless_against(entry);
            turn.velocity = by_parts(threaded.velocity);
            turn.cause = threaded.cause;
        }
        velocity = by_parts(turn.velocity);
        if (move.recorder != nullptr) [[unlikely]]
            record_impact(*move.recorder, move.collision.name_of(trace.obstacle), trace.normal, before, turn);
    }
    if (moved) return true;
    if (!is_zero(velocity)) note_cause(move.recorder, Cause::no_progress);
    velocity = {};
    return true;
}

}  // namespace

void slide(Move& move) {
    Player& player = move.player;
    const float entry_speed = length(level(player.velocity));
    if (!slide_legs(move)) {
        player.velocity = {};
    } else if (entry_speed - length(level(player.velocity)) > move.game.jolting_slide_loss) {
        jolt_view(player);
    }
}

}  // namespace pmsim::source
