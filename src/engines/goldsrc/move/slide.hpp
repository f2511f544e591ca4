#pragma once

#include <array>
#include <span>

#include "engines/causes.hpp"
#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {

inline constexpr std::size_t most_sweeps = 4;

using Normals = std::span<const Vec3>;

template <class A>
Vec3 clip(const Vec3& velocity, const Vec3& normal, float rebound) {
    const Vec3 clipped = A::advanced(velocity, normal, -(A::dot(velocity, normal) * rebound));
    const auto settle = [](float part) { return std::abs(part) < 0.1F ? 0 : part; };
    return {settle(clipped.x), settle(clipped.y), settle(clipped.z)};
}

template <class A>
bool is_loose(const Move<A>& move, Normals normals) {
    const Player& player = move.player;
    return player.mode == Mode::walk && (!player.ground || player.friction != 1) &&
           (normals.size() == 1 || !move.rules.loose_on_one_plane_only);
}

/// Clips against each plane in turn, without checking that the result clears the others.
template <class A>
Vec3 redirect_loosely(const Move<A>& move, Vec3 reference, Normals normals) {
    Vec3 result;
    for (const Vec3& normal : normals) {
        if (is_floor(normal)) {
            result = reference = clip<A>(reference, normal, 1);
        } else {
            result = clip<A>(reference, normal, A::wall_rebound(move.rules, move.cvars.bounce, move.player.friction));
        }
    }
    return result;
}

template <class A>
Deflection redirect_strictly(const Vec3& reference, Normals normals) {
    Vec3 candidate;
    for (const Vec3& normal : normals) {
        candidate = clip<A>(reference, normal, 1);
        const auto blocks = [&](const Vec3& other) { return &other != &normal && A::dot(candidate, other) < 0; };
        if (std::ranges::none_of(normals, blocks)) return {by_parts(candidate)};
    }
    if (normals.size() != 2) return {{}, Cause::corner};
    // The crease is not normalised, so following it loses speed.
    const Vec3 crease = A::cross(normals[0], normals[1]);
    return {crease * narrow(A::dot(crease, candidate)), Cause::crease};
}

/// `first` is the first sweep, if that has been made already.
template <class A>
void slide(Move<A>& move, const HullTrace* first = nullptr) {
    Vec3& velocity = move.player.velocity;
    Vec3& origin = move.player.origin;
    const Vec3 entry = by_parts(velocity);
    Vec3 reference = by_parts(velocity);
    std::array<Vec3, most_sweeps> normals;
    std::size_t count = 0;
    float time_left = move.seconds;
    bool moved = false;

    for (std::size_t sweeps = 0; sweeps < most_sweeps && !is_zero(velocity); ++sweeps) {
        const HullTrace trace = sweeps == 0 && first != nullptr
                                    ? by_parts(*first)
                                    : move.sweep(origin, A::advanced(origin, velocity, time_left));
        if (trace.all_solid) {
            velocity = {};
            note_cause(move.recorder, Cause::trapped, move.collision.name_of(trace.solid));
            return;
        }
        if (trace.fraction > 0) {
            origin = by_parts(trace.end);
            reference = by_parts(velocity);
            count = 0;
            moved = true;
        }
        if (trace.fraction == 1) return;

        time_left = narrow(time_left - A::wide(time_left) * trace.fraction);
        normals[count++] = by_parts(trace.normal);
        move.contacts.add({trace.solid, by_parts(trace.normal), by_parts(velocity), trace.fraction});
        move.touch(trace.solid);
        const Vec3 before = by_parts(velocity);
        const Normals met(normals.data(), count);
        Deflection turn;
        if (is_loose(move, met)) {
            reference = redirect_loosely(move, reference, met);
            turn.velocity = by_parts(reference);
        } else {
            const Deflection strict = redirect_strictly<A>(reference, met).unless_against(A::wide(entry));
            turn.velocity = by_parts(strict.velocity);
            turn.cause = strict.cause;
        }
        velocity = by_parts(turn.velocity);
        if (move.recorder != nullptr) [[unlikely]]
            record_impact(*move.recorder, move.collision.name_of(trace.solid), trace.normal, before, turn);
    }
    if (moved) return;
    if (!is_zero(velocity)) note_cause(move.recorder, Cause::no_progress);
    velocity = {};
}

}  // namespace pmsim::goldsrc
