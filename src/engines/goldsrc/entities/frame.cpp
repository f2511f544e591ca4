#include "engines/goldsrc/entities/frame.hpp"

#include <utility>

#include "engines/goldsrc/entities/firing.hpp"
#include "engines/goldsrc/entities/health.hpp"
#include "engines/goldsrc/entities/movers.hpp"
#include "engines/goldsrc/entities/touching.hpp"
#include "engines/goldsrc/entities/use_key.hpp"

namespace pmsim::goldsrc {
namespace {

void retouch(Scene& scene, EntitySlot slot) {
    scene.moving().retouch(slot);
    const Entity& entity = scene.table()[slot];
    const bool feels_triggers = entity.kind == EntityClass::crate || breakables::feels_hurts(entity);
    if (feels_triggers && entity.is_solid()) walk_triggers(scene, scene.table().stir(slot));
}

/// In a retouch every slot has a turn, and otherwise only those that have work.
EntitySlot next_in_pass(Scene& scene, EntitySlot after) {
    if (scene.server.retouches == 0) return scene.table().next_awake(after);
    const auto position = after ? static_cast<std::uint32_t>(after.position()) + 1 : 0;
    if (position >= scene.table().size()) return {};
    retouch(scene, EntitySlot::at(position));
    return EntitySlot::at(position);
}

void take_turn(Scene& scene, Entity& entity) {
    if (is_mover(entity.kind)) {
        run_mover(scene, entity);
    } else if (entity.kind == EntityClass::crate) {
        crates::take_turn(scene, entity);
    } else {
        think_if_due(scene, entity);
    }
    if (entity.is_marked && !entity.is_free) vanish(scene, entity);
}

void run_pass(Scene& scene) {
    scene.set_now_to_server_time();
    scene.seconds = narrow(scene.frame_seconds);
    if (scene.server.retouches != 0 && scene.has_player) {
        scene.file_player();
        walk_triggers(scene);
    }
    for (EntitySlot slot; (slot = next_in_pass(scene, slot));) {
        if (has_work(scene.table()[slot])) take_turn(scene, scene.table().stir(slot));
    }
    if (scene.server.retouches == 0) return;
    --scene.server.retouches;
    scene.moving().end_pass();
}

void set_up_entity(Scene& scene, Entity& entity) {
    const Behaviour& behaviour = behaviour_of(entity.kind);
    if (!behaviour.keeps_angles) entity.angles = {};
    if (is_trigger(entity.kind)) entity.state = EntityState::on;
    entity.presence = is_trigger(entity.kind) ? Presence::trigger
                                              : (entity.keys->is_solid ? Presence::solid : passable_presence(entity));
    scene.moving().file(entity);
    if (behaviour.set_up != nullptr) behaviour.set_up(scene, entity);
}

/// A stuck player's ground is only a position in the list of those that take part in the move. As movers are filed
/// again the order changes, and so the player can come to ride the wrong one.
void follow_ground(Scene& scene, bool kept_ground_while_stuck) {
    const EntitySlot ground = entity_in(scene.player.ground);
    if (!ground) return;
    if (!kept_ground_while_stuck) {
        scene.server.ground_position = scene.live.position_in_move(ground);
    } else if (const EntitySlot heir = scene.live.entity_in_move(scene.server.ground_position)) {
        scene.player.ground = slot_as<Solid>(heir);
    }
}

/// Each feels the velocity with which it was met, and none can change the player's.
void touch_contacts(Scene& scene, const Touches& touches) {
    const Vec3 velocity = scene.player.velocity;
    for (const Touches::Touch& contact : touches.all()) {
        scene.player.velocity = contact.velocity;
        touch(scene, contact.entity);
    }
    scene.player.velocity = velocity;
    scene.note("contacts");
}

void correct_view(Scene& scene, Frame& row) {
    if (scene.view_fix == Scene::ViewFix::teleport) row.forced_view = scene.aim;
    if (scene.view_fix == Scene::ViewFix::turn) row.carried_turn = std::exchange(scene.server.owed_turn, 0.0F);
}

}  // namespace

void start_map(Scene scene) {
    EntityTable& table = scene.table();
    const std::uint32_t count = table.size();
    scene.has_player = false;
    for (std::uint32_t position = 0; position < count; ++position)
        set_up_entity(scene, table.stir(EntitySlot::at(position)));
    for (std::uint32_t position = 0; position < count; ++position) {
        const EntitySlot slot = EntitySlot::at(position);
        if (table[slot].kind == EntityClass::train) trains::go_to_first_corner(scene, table.stir(slot));
    }
    // The clock stands still meanwhile, so trains and fans get a head start.
    scene.frame_seconds = 0.1;
    run_pass(scene);
    run_pass(scene);
    table.fix_start();
    scene.server.sceneries.clear();
}

void begin_command(Scene& scene, int msec) {
    scene.command_time = scene.frame_seconds + scene.server.time - msec / 1000.0;
}

void begin_step(Scene& scene, float seconds) {
    scene.seconds = seconds;
    scene.command_time += seconds;
    scene.now = narrow(scene.command_time);
    breathe(scene);
    if (!scene.player.has_stepped) fire(scene, scene.table().list().name_for("game_playerspawn"), {{}, the_player});
    run_slow_tick(scene);
    scene.live.begin_move(scene.player.origin);
}

void end_step(Scene& scene, const MoveOutcome& outcome) {
    const Player& player = scene.player;
    follow_ground(scene, outcome.kept_ground_while_stuck);
    scene.live.end_move();
    scene.file_player();
    if (scene.view_fix != Scene::ViewFix::teleport) {
        scene.aim = player.view;
        scene.body_angles = {narrow(-player.view.pitch / 3.0), player.view.yaw};
    }
    if (!player.gibbed) {
        walk_triggers(scene);
        if (!outcome.touches.all().empty()) touch_contacts(scene, outcome.touches);
    }
    scene.now = narrow(scene.command_time);
    if (!is_dead(player) && scene.buttons.has(Button::use)) press_use_key(scene, outcome.is_use_fresh);
}

void end_frame(Scene& scene, Frame& row) {
    run_pass(scene);
    scene.server.time += scene.frame_seconds;
    correct_view(scene, row);
    row.events.add(scene.events);
    scene.table().end_frame(row.entities);
}

}  // namespace pmsim::goldsrc
