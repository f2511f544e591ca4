#include <utility>

#include "engines/goldsrc/entities/behaviour.hpp"
#include "engines/goldsrc/entities/firing.hpp"
#include "engines/goldsrc/entities/server_sweep.hpp"

// The triggers that set something else off: `trigger_multiple`, `trigger_once`, `trigger_changelevel` and
// `item_longjump`.
namespace pmsim::goldsrc::triggers {
namespace {

constexpr int ignores_players = 2;
constexpr int feels_crates = 4;

/// False if it is not ready.
bool spring(Scene& scene, Entity& trigger, const Activator& activator) {
    if (trigger.due > scene.now || is_locked(scene, trigger)) return false;
    fire_targets(scene, trigger, activator);
    const float wait = trigger.kind == EntityClass::single_trigger ? -1 : or_default(trigger.keys->wait, 0.2F);
    if (wait > 0) {
        trigger.schedule(scene.now + wait, nullptr);
    } else {
        trigger.feels_touch = false;
        trigger.schedule(shortly_after(scene.now), vanish);
    }
    return true;
}

void on_touch(Scene& scene, Entity& trigger) {
    if (!trigger.has_flag(ignores_players) && spring(scene, trigger, the_player)) scene.events.add(Event::trigger);
}

void on_crate_touch(Scene& scene, Entity& trigger, Entity& other) {
    if (other.kind == EntityClass::crate && trigger.has_flag(feels_crates))
        spring(scene, trigger, {.entity = other.handle()});
}

bool is_player_in_transition(const Scene& scene, EntityName landmark) {
    bool has_any = false;
    for (EntitySlot slot; (slot = scene.table().next_named(landmark, slot));) {
        const Entity& volume = scene.table()[slot];
        if (volume.kind != EntityClass::transition) continue;
        if (touches(volume.box, scene.player_box())) return true;
        has_any = true;
    }
    return !has_any;
}

void change_level(Scene& scene, Entity& trigger, const Use& use) {
    if (!scene.has_player || !is_player_in_transition(scene, trigger.keys->landmark)) return;
    scene.events.add(Event::changelevel);
    if (std::exchange(trigger.is_spent, true)) return;
    scene.tell([&] { return title_of(trigger) + " ends the run"; });
    fire_targets(scene, trigger, use.activator);
}

void on_level_change_touch(Scene& scene, Entity& trigger) {
    if (!trigger.has_flag(ignores_players)) change_level(scene, trigger, {{}, the_player});
}

/// It drops among the solids that have been set up so far.
void drop_item(Scene& scene, Entity& item) {
    item.bounds = {{-16, -16, 0}, {16, 16, 16}};
    const Traveller traveller{.body = Body::of(item.bounds), .meets_own_shapes = false};
    const ServerTrace trace = server_sweep(scene, traveller, item.origin, item.origin - Vec3{0, 0, 256});
    if (trace.fraction == 1) return vanish(scene, item);
    scene.moving().place(item, trace.end);
}

void pick_up_long_jump(Scene& scene, Entity& item) {
    if (scene.player.has_long_jump) return;
    scene.player.has_long_jump = scene.rules.has_long_jump;
    scene.events.add(Event::item);
    fire(scene, item.target, {item.handle(), the_player});
    mark(item);
}

}  // namespace

constexpr Behaviour firing{.touch = on_touch, .touch_by = on_crate_touch};
constexpr Behaviour level_change{.use = change_level, .touch = on_level_change_touch};
constexpr Behaviour long_jump_item{
    .set_up = drop_item, .touch = pick_up_long_jump, .keeps_angles = true, .needs_only_boxes = true};

}  // namespace pmsim::goldsrc::triggers
