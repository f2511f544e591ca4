#include <array>
#include <span>

#include "engines/causes.hpp"
#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {
namespace {

constexpr std::size_t most_sweeps = 4;

using Normals = std::span<const Vec3>;

bool is_loose(const Move& move, Normals normals) {
    const Player& player = move.player;
    return player.mode == Mode::walk && (player.ground == nullptr || player.friction != 1) &&
           (normals.size() == 1 || !move.rules.loose_on_one_plane_only);
}

/// Clips against each plane in turn, without checking that the result clears the others.
Vec3 redirect_loosely(const Move& move, Vec3 reference, Normals normals) {
    Vec3 result;
    for (const Vec3& normal : normals) {
        if (is_floor(normal)) {
            result = reference = clip(reference, normal, 1);
        } else {
            result =
                clip(reference, normal, formula::wall_rebound(move.rules, move.cvars.bounce, move.player.friction));
        }
    }
    return result;
}

Deflection redirect_strictly(const Vec3& reference, Normals normals) {
    Vec3 candidate;
    for (const Vec3& normal : normals) {
        candidate = clip(reference, normal, 1);
        const auto blocks = [&](const Vec3& other) { return &other != &normal && dot(candidate, other) < 0; };
        if (std::ranges::none_of(normals, blocks)) return {candidate};
    }
    if (normals.size() != 2) return {{}, Cause::corner};
    // The crease is not normalised, so following it loses speed.
    const Vec3 crease = cross(normals[0], normals[1]);
    return {crease * dot(crease, candidate), Cause::crease};
}

}  // namespace

Vec3 clip(const Vec3& velocity, const Vec3& normal, float rebound) {
    const Vec3 clipped = velocity - normal * (dot(velocity, normal) * rebound);
    const auto settle = [](float part) { return std::abs(part) < 0.1F ? 0 : part; };
    return {settle(clipped.x), settle(clipped.y), settle(clipped.z)};
}

void slide(Move& move) {
    Vec3& velocity = move.player.velocity;
    Vec3& origin = move.player.origin;
    const Vec3 entry = velocity;
    Vec3 reference = velocity;
    std::array<Vec3, most_sweeps> normals;
    std::size_t count = 0;
    float time_left = move.seconds;
    bool moved = false;

    for (std::size_t sweeps = 0; sweeps < most_sweeps && !is_zero(velocity); ++sweeps) {
        const HullTrace trace = sweep(move, origin, origin + velocity * time_left);
        if (trace.all_solid) {
            velocity = {};
            note_cause(move.recorder, Cause::trapped, trace.solid->name);
            return;
        }
        if (trace.fraction > 0) {
            origin = trace.end;
            reference = velocity;
            count = 0;
            moved = true;
        }
        if (trace.fraction == 1) return;

        time_left -= time_left * trace.fraction;
        normals[count++] = trace.normal;
        if (is_floor(trace.normal)) move.seen.strike_floor(velocity);
        const Vec3 before = velocity;
        const Normals met(normals.data(), count);
        Deflection turn;
        if (is_loose(move, met)) {
            turn.velocity = reference = redirect_loosely(move, reference, met);
        } else {
            turn = redirect_strictly(reference, met).unless_against(entry);
        }
        velocity = turn.velocity;
        if (move.recorder != nullptr) [[unlikely]]
            record_impact(*move.recorder, trace.solid->name, trace.normal, before, turn);
    }
    if (moved) return;
    if (!is_zero(velocity)) note_cause(move.recorder, Cause::no_progress);
    velocity = {};
}

}  // namespace pmsim::goldsrc
