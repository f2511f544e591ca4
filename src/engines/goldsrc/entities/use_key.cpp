#include "engines/goldsrc/entities/use_key.hpp"

#include <algorithm>

#include "engines/goldsrc/entities/behaviour.hpp"
#include "engines/goldsrc/entities/firing.hpp"

namespace pmsim::goldsrc {
namespace {

constexpr float use_range = 64;

/// Toward 0 by `amount`, and no further.
float shrunk(float value, float amount) { return value > amount ? value - amount : std::min(value + amount, 0.0F); }

bool is_within_range(const Box& box, const Vec3& origin) {
    const Vec3 gap = highest(highest(box.mins - origin, origin - box.maxs), {});
    return dot(gap, gap) <= use_range * use_range;
}

/// Walls do not hide them.
EntitySlot best_in_sight(Scene& scene) {
    const Vec3& origin = scene.player.origin;
    const Vec3 eyes = origin + Vec3{0, 0, scene.player.eye_height};
    const Vec3 forward = Basis::of({scene.aim.pitch, scene.aim.yaw, 0}).forward;
    EntitySlot best;
    float best_score = 0.7F;
    const Box region = grown(Box{origin, origin}, Vec3{1, 1, 1} * (use_range + 1));
    for (const std::uint32_t position : scene.moving().positions_near(region)) {
        const Entity& entity = scene.table()[EntitySlot::at(position)];
        const auto answers = behaviour_of(entity.kind).answers_use_key;
        if (answers == nullptr || !answers(entity) || !is_within_range(entity.box, origin)) continue;
        const Vec3 way = entity.aim_point() - eyes;
        const Vec3 half = entity.size() * 0.5F;
        const float score =
            dot(unit_or_up({shrunk(way.x, half.x), shrunk(way.y, half.y), shrunk(way.z, half.z)}), forward);
        if (!(score > best_score)) continue;
        best = entity.slot;
        best_score = score;
    }
    return best;
}

}  // namespace

void press_use_key(Scene& scene, bool is_fresh) {
    if (!is_fresh && scene.table().list().crates().empty()) return;
    const EntitySlot slot = best_in_sight(scene);
    if (!slot || (!is_fresh && scene.table()[slot].kind != EntityClass::crate)) return;
    if (is_fresh) scene.events.add(Event::use);
    scene.tell([&] { return "the player uses " + title_of(scene.table()[slot]); });
    use_entity(scene, slot, {{}, the_player});
    scene.note("use key");
}

}  // namespace pmsim::goldsrc
