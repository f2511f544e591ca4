#include "engines/goldsrc/entities/firing.hpp"
#include "engines/goldsrc/entities/health.hpp"
#include "engines/goldsrc/entities/touching.hpp"
#include "engines/goldsrc/move/triggers.hpp"

// The triggers that act on whatever is in them: pushes, teleports, gravity and friction zones, and hurts.
namespace pmsim::goldsrc::zones {
namespace {

constexpr int starts_off = 2;

void set_up_switched(Scene& scene, Entity& zone) {
    if (zone.has_flag(starts_off)) switch_to(scene, zone, false, Presence::trigger);
}

void switch_zone(Scene& scene, Entity& zone, const Use& /*use*/) {
    const bool is_on = zone.presence != Presence::trigger;
    // A retouch lets it act on what stands in it already.
    if (is_on) ++scene.server.retouches;
    switch_to(scene, zone, is_on, Presence::trigger);
}

template <class Pushed>
void apply_push(Entity& zone, Pushed& body, Vec3& velocity) {
    constexpr int acts_once = 1;
    const Vec3 given = zone.keys->direction * or_default(zone.speed, 100);
    if (!zone.has_flag(acts_once)) return goldsrc::push(body, given);
    push_once(body, velocity, given);
    mark(zone);
}

void push_player(Scene& scene, Entity& zone) {
    if (!scene.player.gibbed) apply_push(zone, scene.player, scene.player.velocity);
}

void push_crate(Scene& /*scene*/, Entity& zone, Entity& other) {
    if (auto* crate = std::get_if<CrateState>(&other.details)) apply_push(zone, *crate, other.velocity);
}

void teleport_player(Scene& scene, Entity& zone) {
    constexpr int spares_players = 2;
    if (zone.has_flag(spares_players) || is_locked(scene, zone)) return;
    const EntitySlot slot = scene.table().next_named(zone.target);
    if (!slot) return;
    const Entity& destination = scene.table()[slot];
    const View angles{destination.angles.x, destination.angles.y};
    goldsrc::teleport(scene.player, destination.origin, angles);
    scene.file_player();
    fix_view(scene, angles);
    scene.events.add(Event::teleport);
}

void set_gravity(Scene& scene, Entity& zone) { scene.player.gravity = zone.keys->gravity; }

float friction_of(const Entity& zone) { return narrow(zone.keys->modifier / 100.0); }
void set_friction(Scene& scene, Entity& zone) { scene.player.friction = friction_of(zone); }

void set_crate_friction(Scene& /*scene*/, Entity& zone, Entity& other) {
    if (auto* crate = std::get_if<CrateState>(&other.details)) crate->friction = friction_of(zone);
}

void set_up_hurt(Scene& scene, Entity& zone) {
    zone.details = HurtState{};
    set_up_switched(scene, zone);
}

/// It acts twice a second, and again at every walk of the same frame. `deal` is given the amount and its kinds.
template <class Deal>
bool hurt_if_due(Scene& scene, Entity& zone, Deal deal) {
    auto& times = std::get<HurtState>(zone.details);
    if (scene.now < times.next_time && scene.now != times.last_time) return false;
    deal(zone.dmg * 0.5F, static_cast<std::uint32_t>(zone.keys->damagetype));
    times = {scene.now + 0.5F, scene.now};
    return true;
}

void fire_hurt(Scene& scene, Entity& zone, const Activator& activator) {
    constexpr int fires_once = 1;
    if (!zone.target) return;
    fire_targets(scene, zone, activator);
    if (zone.has_flag(fires_once)) zone.target = {};
}

void hurt_player(Scene& scene, Entity& zone) {
    constexpr int spares_players = 8;
    const auto deal = [&](float amount, std::uint32_t kinds) {
        if (amount < 0) return heal(scene, -amount);
        damage(scene, amount, kinds);
    };
    if (!zone.has_flag(spares_players) && hurt_if_due(scene, zone, deal)) fire_hurt(scene, zone, the_player);
}

void hurt_breakable(Scene& scene, Entity& zone, Entity& other) {
    constexpr int only_players_fire_it = 16;
    constexpr int hurts_only_players = 32;
    if (!breakables::feels_hurts(other) || zone.has_flag(hurts_only_players)) return;
    const auto deal = [&](float amount, std::uint32_t kinds) { breakables::wear_down(scene, other, amount, kinds); };
    if (hurt_if_due(scene, zone, deal) && !zone.has_flag(only_players_fire_it))
        fire_hurt(scene, zone, {.entity = other.handle()});
}

}  // namespace

constexpr Behaviour push{.set_up = set_up_switched, .use = switch_zone, .touch = push_player, .touch_by = push_crate};
constexpr Behaviour teleport{.touch = teleport_player};
constexpr Behaviour gravity{.touch = set_gravity};
constexpr Behaviour friction{.touch = set_friction, .touch_by = set_crate_friction};
constexpr Behaviour hurt{.set_up = set_up_hurt, .use = switch_zone, .touch = hurt_player, .touch_by = hurt_breakable};

}  // namespace pmsim::goldsrc::zones
