#include "engines/goldsrc/entities/touching.hpp"

#include <algorithm>

#include "engines/goldsrc/entities/behaviour.hpp"
#include "engines/goldsrc/move/triggers.hpp"

namespace pmsim::goldsrc {
namespace {

TreeKey key_after(TreeKey key) {
    ++key.stamp.count;
    return key;
}

/// The game notes a list's next entry before each touch, and goes on from that wherever it then is.
TreeKey resuming_key(const Scene& scene, const WalkPlace& place) {
    if (!place.noted) return key_after(place.touched);
    if (!*place.noted) return {static_cast<std::uint8_t>(place.touched.cell + 1)};
    const Entity& noted = scene.table()[*place.noted];
    return noted.presence == Presence::trigger ? scene.moving().key_of(noted) : key_after(place.touched);
}

/// Where a body is, for a trigger.
struct Whereabouts {
    Body body;
    Vec3 origin;
    Box box;
};

/// Each trigger is tested where the body is by then, so later ones see a teleport's destination.
template <class Locate, class Touch>
void walk_in_tree_order(Scene& scene, Asker asker, Locate locate_body, Touch touch_trigger) {
    for (TreeKey from;;) {
        const Whereabouts at = locate_body();
        const LaneBox box = to_lanes(at.box);
        const std::span<const Neighbour> triggers = scene.moving().along(asker, Presence::trigger, box);
        const auto next = std::ranges::find_if(triggers, [&](const Neighbour& trigger) {
            if (!touches(trigger.box, box) || trigger.key < from) return false;
            return behaviour_of(scene.table()[trigger.slot].kind).needs_only_boxes ||
                   scene.moving().tracer().holds(trigger.model, at.body, at.origin);
        });
        if (next == triggers.end()) return;
        WalkPlace& place = scene.walk.emplace(WalkPlace{next->key});
        scene.set_now_to_server_time();
        touch_trigger(next->slot);
        from = resuming_key(scene, place);
        scene.walk.reset();
    }
}

[[gnu::noinline]] void touch_map_triggers(Scene& scene) {
    const auto locate_player = [&] {
        return Whereabouts{Body::of(hull_of(scene.player)), scene.player.origin, scene.player_box()};
    };
    walk_in_tree_order(scene, Asker::player, locate_player, [&](EntitySlot slot) {
        touch(scene, slot);
        scene.note("trigger");
    });
}

[[gnu::noinline]] void touch_own_triggers(Scene& scene) {
    touch_still_triggers(scene.player, scene.world, scene.players_scenery, scene.spent, [&](const Trigger& trigger) {
        if (trigger.kind == Trigger::Kind::teleport) scene.events.add(Event::teleport);
        if (trigger.angles) fix_view(scene, *trigger.angles);
        scene.note("trigger");
    });
}

void touch_own_triggers(Scene& scene, Entity& crate, CrateState& state) {
    const Body body = Body::of(crate.bounds);
    for (Slot<Trigger> slot;
         (slot = scene.scenery_for(crate.slot).trigger_at(body.hull, crate.origin - body.offset, slot));) {
        const Trigger& trigger = scene.world.triggers[slot];
        if (trigger.kind == Trigger::Kind::friction) state.friction = trigger.scale;
        if (trigger.kind != Trigger::Kind::push) continue;
        if (!trigger.once) {
            push(state, trigger.velocity);
        } else if (scene.spent.spend(trigger)) {
            push_once(state, crate.velocity, trigger.velocity);
        }
    }
}

}  // namespace

void touch(Scene& scene, EntitySlot slot) {
    scene.set_now_to_server_time();
    const Entity& entity = scene.table()[slot];
    const auto answer = behaviour_of(entity.kind).touch;
    if (answer == nullptr || entity.is_free || !entity.feels_touch) return;
    scene.tell([&] { return "the player touches " + title_of(entity); });
    answer(scene, scene.table().stir(slot));
}

void walk_triggers(Scene& scene) {
    if (!touches_triggers(scene.player, scene.rules)) return;
    if (!scene.live.is_clear(Presence::trigger, to_lanes(scene.player_box()))) touch_map_triggers(scene);
    if (!scene.world.triggers.empty()) touch_own_triggers(scene);
}

void walk_triggers(Scene& scene, Entity& body) {
    const auto locate_body = [&] { return Whereabouts{Body::of(body.bounds), body.origin, body.box}; };
    walk_in_tree_order(scene, Asker::others, locate_body, [&](EntitySlot slot) {
        const Entity& trigger = scene.table()[slot];
        const auto answer = behaviour_of(trigger.kind).touch_by;
        if (answer != nullptr && trigger.feels_touch && !body.is_marked) answer(scene, scene.table().stir(slot), body);
    });
    if (auto* crate = std::get_if<CrateState>(&body.details)) touch_own_triggers(scene, body, *crate);
}

void note_next_trigger(Scene& scene) {
    if (!scene.walk || scene.walk->noted) return;
    const TreeKey touched = scene.walk->touched;
    EntitySlot next;
    TreeKey next_key{static_cast<std::uint8_t>(touched.cell + 1)};
    for (std::uint32_t position = 0; position < scene.table().size(); ++position) {
        const Entity& entity = scene.table()[EntitySlot::at(position)];
        if (entity.presence != Presence::trigger || entity.cell != touched.cell) continue;
        const TreeKey key = scene.moving().key_of(entity);
        if (key <= touched || key >= next_key) continue;
        next = entity.slot;
        next_key = key;
    }
    scene.walk->noted = next;
}

void fix_view(Scene& scene, const View& angles) {
    scene.aim = scene.body_angles = angles;
    scene.view_fix = Scene::ViewFix::teleport;
}

}  // namespace pmsim::goldsrc
