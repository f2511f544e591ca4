#include <array>
#include <span>

#include "engines/causes.hpp"
#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {
namespace {

constexpr std::size_t most_sweeps = 4;

/// The rest of a slide's path, and the velocity, which are turned alike.
struct Motion {
    Vec3d& path;
    Vec3d& velocity;

    void clear_of(const Vec3d& normal) const {
        path -= normal * std::min(0.0, dot(path, normal));
        velocity -= normal * std::min(0.0, dot(velocity, normal));
    }

    /// False when the path clears the earlier planes, and so is left as it is.
    [[nodiscard]] bool follow_crease(const Vec3d& normal, std::span<const Vec3d> earlier) const {
        const auto met = std::ranges::find_if(earlier, [&](const Vec3d& other) { return points_into(path, other); });
        if (met == earlier.end()) return false;
        const Vec3d crease = direction_of(cross(*met, normal));
        path = crease * dot(path, crease);
        velocity = crease * dot(velocity, crease);
        return true;
    }
};

}  // namespace

Contacts slide(Move& move, Vec3d path, Walls walls) {
    Player& player = move.player;
    const Motion motion{path, player.velocity};
    Contacts contacts;
    std::array<Vec3d, most_sweeps> normals;
    for (std::size_t count = 0; count < most_sweeps && !is_zero(path); ++count) {
        const Trace trace = sweep(move, path);
        player.origin = trace.end;
        if (trace.trapped) {
            player.velocity = {};
            note_cause(move.recorder, Cause::trapped);
        }
        if (!trace.solid) break;

        const Vec3d before = player.velocity;
        Vec3d& normal = normals[count] = trace.normal;
        if (found_ground(move, trace)) {
            contacts.ground = {trace.solid, trace.normal};
        } else {
            contacts.wall = true;
            if (walls == Walls::upright && !is_zero(level(normal))) normal = direction_of(level(normal));
        }
        path *= 1 - trace.fraction;
        motion.clear_of(normal);
        // On sloping ground, a path along the upright plane can still rise or sink into the real one.
        if (points_into(path, trace.normal)) motion.clear_of(normal = trace.normal);
        const bool on_crease = motion.follow_crease(normal, std::span(normals).first(count));
        if (move.recorder != nullptr) [[unlikely]] {
            const Deflection turn{narrow(player.velocity), on_crease ? std::optional(Cause::crease) : std::nullopt};
            record_impact(*move.recorder, move.context.surroundings.name_of(trace.solid), narrow(trace.normal),
                          narrow(before), turn);
        }
    }
    return contacts;
}

Contacts drift(Move& move) {
    Player& player = move.player;
    move.request = player.velocity;
    player.ground = {};
    Contacts contacts;
    if (player.flymode == FlyMode::through_walls) {
        player.origin += player.velocity * move.seconds;
    } else {
        contacts = slide(move, player.velocity * move.seconds);
    }
    note(move, "move");
    return contacts;
}

}  // namespace pmsim::cryengine
