#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {
namespace {

/// Sets the ground and its normal. False when there is none.
bool feel_ground(Move& move) {
    Player& player = move.player;
    Tracer& tracer = move.context.tracer;
    const auto contacts = tracer.contacts(player.box, player.origin, player.origin + move.gravity.down() * clearance);
    player.had_contact_below =
        std::ranges::any_of(contacts, [&](const Hit& contact) { return move.gravity.rise(contact.normal) > 0; });
    if (contacts.empty()) {
        // Inside a solid, the game makes up a floor that faces +z, whatever the gravity.
        player.footing.ground = {};
        player.footing.ground_normal = {0, 0, 1};
        return tracer.is_in_solid(player.box, player.origin);
    }
    Vec3 sum;
    for (const Hit& contact : contacts) sum += contact.normal;
    player.footing.ground = contacts.front().obstacle;
    player.footing.ground_normal = unit(sum);
    return true;
}

}  // namespace

void check_water(Move& move) {
    if (move.context.world->liquids.empty()) return;
    Player& player = move.player;
    player.footing.water_level = 0;
    for (const float height : {1.0F, player.height * 0.5F, player.height - 1}) {
        if (!move.context.tracer.is_in_water(player.origin - move.gravity.down() * height)) return;
        ++player.footing.water_level;
    }
}

[[gnu::flatten]] void check_ground(Move& move) {
    Player& player = move.player;
    Footing& footing = player.footing;
    const bool had_contact_below = player.had_contact_below;
    const float rise = move.gravity.rise(player.velocity);
    // Moving away from the ground throws the player clear, which is the hop at the crest of a ramp.
    footing.supported = feel_ground(move) && (rise <= 0 || dot(player.velocity, footing.ground_normal) <= 10);
    footing.walking = footing.supported && move.gravity.rise(footing.ground_normal) >= walkable_rise;
    if (footing.walking) {
        if (player.timer.water_jump) player.timer = {};
        if (!had_contact_below && rise < -200) player.timer.msec = 250;
    } else if (footing.supported && rise < -150) {
        player.velocity -= move.gravity.down() * (-rise - 150);
    }
    note(move, "ground check");
}

void check_crouch(Move& move) {
    Player& player = move.player;
    const Cvars& cvars = move.cvars;
    if (is_dead(player)) {
        set_height(player, move.context, cvars.deadheight);
        return;
    }
    if (move.command.upmove < 0 && !player.footing.on_ladder) {
        player.ducked = true;
    } else if (player.ducked) {
        const Vec3 headroom = move.gravity.down() * -(cvars.normalheight - cvars.crouchheight);
        player.ducked = static_cast<bool>(sweep_by(move, player.origin, headroom).obstacle);
    }
    set_height(player, move.context, player.ducked ? cvars.crouchheight : cvars.normalheight);
    if (player.ducked) move.speed = cvars.crouchspeed;
}

void set_height(Player& player, const Context& context, float height) {
    player.height = height;
    player.box = context.gravity.box(context.cvars.bboxwidth, height);
}

}  // namespace pmsim::idtech4
