#include "engines/goldsrc/plain/short_way.hpp"

#include <limits>

#include "engines/goldsrc/move/input.hpp"

namespace pmsim::goldsrc {
namespace {

bool has_no_bits(const Vec3& vector) {
    return has_same_bits(vector.x, 0) && has_same_bits(vector.y, 0) && has_same_bits(vector.z, 0);
}

/// Whether all that a plain frame leaves out has nothing to do.
bool is_settled(const Player& player, const Cvars& cvars) {
    return player.water_level == 0 && player.has_stepped && player.mode == Mode::walk && !player.ducking &&
           player.hop_timer == 0 && player.liquid == Contents::empty &&
           player.grounded == static_cast<bool>(player.ground) && !player.pushed && has_no_bits(player.base_velocity) &&
           is_zero(player.punch) && player.friction == 1 && player.velocity_modifier >= 1 &&
           player.nudge_counter == 0 && player.health > 0 && cvars.rollangle == 0 && cvars.stamina_restore_rate == 0 &&
           player.old_buttons.has(Button::duck) == player.ducked;
}

bool is_level_floor(const Contact<Slot<Solid>>& contact) { return contact.normal.z == 1; }

/// Beside a slanted plane a room is too small to be worth finding.
bool is_axial(const Contact<Slot<Solid>>& contact) { return largest_magnitude(contact.normal) == 1; }

Vec3 next_probe(const Player& player) {
    const float speed = length(level(player.velocity));
    return speed < slowest_braked_speed ? player.origin
                                        : edge_probe<Sse>(player.origin, player.velocity, speed, half_height(player));
}

}  // namespace

[[gnu::noinline, gnu::flatten]] void ShortWay::try_to_open(const Player& player, Context& context) {
    close();
    if (!is_settled(player, context.cvars) || !std::ranges::all_of(context.contacts.all(), is_axial)) return;
    if (player.ground && context.still.ground_below<Sse>(hull_of(player), player.origin).normal.z != 1) return;
    // Along a wall the next frame will not be plain either, but the ordinary step gains from a room too.
    const bool is_at_wall = !std::ranges::all_of(context.contacts.all(), is_level_floor);
    if (!is_in_room(player) || (!is_at_wall && lacks_floor_ahead(player))) move_room(player, context);
    if (is_at_wall || !is_in_room(player)) return;
    set_terms(player, context);
    state_ = State::open;
}

bool ShortWay::is_in_room(const Player& player) const {
    return terms_.half_height == half_height(player) && holds(terms_.room.space, player.origin) &&
           (!player.ground || player.ground == floor_);
}

bool ShortWay::lacks_floor_ahead(const Player& player) const {
    const Room<float>& room = terms_.room;
    if (player.ground) return !holds(room.footing, next_probe(player));
    return room.has_floor == 0 && player.origin.z - ground_reach < room.bottom;
}

void ShortWay::move_room(const Player& player, Context& context) {
    if (searches_to_skip_ > 0) {
        --searches_to_skip_;
        return;
    }
    const FoundRoom found = find_room(context.still, hull_of(player), player.origin, next_probe(player));
    terms_.room = found.room;
    terms_.half_height = half_height(player);
    floor_ = found.floor;
    floor_name_ = context.world->solids.name_of(floor_);
    if (!is_in_room(player)) searches_to_skip_ = 4;
}

void ShortWay::set_terms(const Player& player, const Context& context) {
    const Cvars& cvars = context.cvars;
    const float ducked = player.ducked ? 1 : 0;
    const float speed_limit = speed_limit_of(player, cvars);
    const float cap = context.rules.jump_cap * speed_limit;
    terms_.ducked = ducked;
    terms_.pitch_punch = player.punch.x;
    terms_.yaw_punch = player.punch.y;
    terms_.speed_limit = speed_limit;
    terms_.gravity = cvars.gravity;
    terms_.gravity_factor = gravity_factor(player);
    terms_.accelerate = cvars.accelerate;
    terms_.airaccelerate = cvars.airaccelerate;
    terms_.friction = cvars.friction;
    terms_.stopspeed = cvars.stopspeed;
    terms_.maxvelocity = cvars.maxvelocity;
    terms_.jump_cap = cvars.bhopcap == 0 || cap <= 0 ? std::numeric_limits<float>::infinity() : cap;
    terms_.autojump = cvars.autojump != 0 ? 1 : 0;
    terms_.may_long_jump = player.has_long_jump ? ducked : 0;
}

}  // namespace pmsim::goldsrc
