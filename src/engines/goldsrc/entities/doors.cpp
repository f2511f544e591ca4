#include "engines/goldsrc/entities/firing.hpp"
#include "engines/goldsrc/entities/health.hpp"
#include "engines/goldsrc/entities/movers.hpp"

// `func_door`, `func_water` and `func_door_rotating`. The sinking block of a bunnyhop map is a sliding door without a
// name.
namespace pmsim::goldsrc::doors {
namespace {

constexpr int starts_open = 1;
constexpr int opens_one_way = 16;
constexpr int toggles = 32;
constexpr int needs_use = 256;

bool is_hinged(const Entity& door) { return door.kind == EntityClass::hinged_door; }

/// An origin, or for a hinged door angles. One of those that starts open has both ends where the map has it, and so
/// moves only once.
Vec3 end_of(const Entity& door, bool is_open) {
    const bool is_exchanged = door.has_flag(starts_open);
    if (is_hinged(door)) return is_open && !is_exchanged ? far_angles(door) : door.keys->angles;
    return is_open != is_exchanged ? far_end(door, door.keys->lip) : door.keys->origin;
}

void set_up(Scene& scene, Entity& door) {
    door.state = EntityState::shut;
    door.speed = or_default(door.speed, 100);
    if (!door.has_flag(starts_open)) return;
    if (is_hinged(door)) {
        scene.moving().set_angles(door, far_angles(door));
    } else {
        scene.moving().place(door, end_of(door, false));
    }
}

void travel(Scene& scene, Entity& door, const Vec3& end, Think on_arrival) {
    (is_hinged(door) ? swing_to : go_to)(scene, door, end, door.speed, on_arrival);
}

void fire_netname(Scene& scene, const Entity& door) {
    fire(scene, door.keys->netname, {door.handle(), door.activator});
}

void arrive_shut(Scene& scene, Entity& door) {
    set_state(scene, door, EntityState::shut);
    fire_targets(scene, door, door.activator);
    if (!door.has_flag(starts_open)) fire_netname(scene, door);
}

void close(Scene& scene, Entity& door) {
    set_state(scene, door, EntityState::closing);
    travel(scene, door, end_of(door, false), arrive_shut);
}

void arrive_open(Scene& scene, Entity& door) {
    set_state(scene, door, EntityState::open);
    if (!door.has_flag(toggles)) door.schedule(door.clock + door.keys->wait, close);
    if (door.has_flag(starts_open)) fire_netname(scene, door);
    fire_targets(scene, door, door.activator);
}

/// Whether a door on an upright hinge swings the other way, to open away from its activator.
bool swings_back(const Scene& scene, const Entity& door) {
    if (!is_hinged(door) || hinge_axis(door).y == 0 || door.has_flag(opens_one_way)) return false;
    const Entity* other = scene.table().find(door.activator.entity);
    if (other == nullptr && !door.activator.is_player) return false;
    const Vec3 origin = other != nullptr ? other->origin : scene.player.origin;
    const Vec3 angles = other != nullptr ? other->angles : Vec3{scene.body_angles.pitch, scene.body_angles.yaw};
    const Vec3 here = origin - door.origin;
    const Vec3 ahead = origin + Basis::of(angles).forward * 10 - door.origin;
    return here.x * ahead.y - here.y * ahead.x < 0;
}

void open(Scene& scene, Entity& door) {
    set_state(scene, door, EntityState::opening);
    const Vec3 end = end_of(door, true);
    travel(scene, door, swings_back(scene, door) ? -end : end, arrive_open);
}

bool is_ready(const Entity& door) {
    return door.state == EntityState::shut || (door.state == EntityState::open && door.has_flag(toggles));
}

void start(Scene& scene, Entity& door) {
    if (is_locked(scene, door)) return;
    if (door.state == EntityState::open) return close(scene, door);
    if (door.activator.is_player) heal(scene, door.keys->healthvalue);
    open(scene, door);
}

void on_use(Scene& scene, Entity& door, const Use& use) {
    door.activator = use.activator;
    if (is_ready(door)) start(scene, door);
}

void on_touch(Scene& scene, Entity& door) {
    if (door.name || door.has_flag(needs_use) || !is_ready(door)) return;
    door.activator = the_player;
    start(scene, door);
}

void reverse(Scene& scene, Entity& door) { (door.state == EntityState::closing ? open : close)(scene, door); }

/// The game compares the partner's spin with the blocked door's velocity, so this hardly ever happens.
void fall_in_step(Scene& scene, Entity& partner, const Entity& blocked) {
    if (partner.velocity != blocked.velocity || partner.spin != blocked.velocity) return;
    if (is_hinged(partner)) {
        scene.moving().set_angles(partner, blocked.angles);
        partner.spin = {};
    } else {
        scene.moving().set_origin(partner, blocked.origin);
        partner.velocity = {};
    }
}

void on_blocked(Scene& scene, Entity& door, Blocker blocker) {
    if (door.dmg != 0) crush(scene, door, door.dmg, blocker);
    if (door.keys->wait >= 0) reverse(scene, door);
    for (EntitySlot slot; (slot = scene.table().next_named(door.name, slot));) {
        const Entity& other = scene.table()[slot];
        const bool is_door = other.kind == EntityClass::sliding_door || is_hinged(other);
        if (slot == door.slot || !is_door || other.keys->wait < 0) continue;
        Entity& partner = scene.table().stir(slot);
        fall_in_step(scene, partner, door);
        reverse(scene, partner);
    }
}

bool answers_use_key(const Entity& door) { return door.has_flag(needs_use); }

}  // namespace

constexpr Behaviour sliding{
    .set_up = set_up, .use = on_use, .touch = on_touch, .blocked = on_blocked, .answers_use_key = answers_use_key};
constexpr Behaviour hinged{.set_up = set_up,
                           .use = on_use,
                           .touch = on_touch,
                           .blocked = on_blocked,
                           .answers_use_key = answers_use_key,
                           .keeps_angles = true};

}  // namespace pmsim::goldsrc::doors
