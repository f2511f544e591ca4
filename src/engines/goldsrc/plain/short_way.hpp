#pragma once

#include "pmsim/core/frame.hpp"

#include "engines/goldsrc/move/move.hpp"
#include "engines/goldsrc/plain/frame.hpp"
#include "engines/goldsrc/plain/room.hpp"

namespace pmsim::goldsrc {

inline Motion<float> motion_of(const Player& player) {
    return {by_parts(player.origin),
            by_parts(player.velocity),
            player.grounded ? 1.0F : 0.0F,
            player.old_buttons.has(Button::jump) ? 1.0F : 0.0F,
            player.fall_velocity,
            player.impact_speed,
            player.stamina};
}

inline Events plain_events(bool jumped, bool was_capped, bool landed) {
    Events events;
    events.set(Event::jump, jumped);
    events.set(Event::bhop_cap, was_capped);
    events.set(Event::land, landed);
    return events;
}

/// Writes all that a plain frame can change in a row, but the events and its length.
inline void describe_motion(const Motion<float>& motion, const View& view, std::string_view floor, Frame& row) {
    row.origin = by_parts(motion.origin);
    row.velocity = by_parts(motion.velocity);
    row.on_ground = motion.grounded == 1;
    row.ground = row.on_ground ? floor : std::string_view();
    row.view = {view.pitch, view.yaw};
    row.fall_velocity = motion.fall_velocity;
    row.own[0] = motion.stamina;
}

/// Whether a plain frame between these origins would ask about none of them.
inline bool is_clear_of_entities(const LiveWorld& live, const Vec3& from, const Vec3& to) {
    const LaneBox path = spanning(to_lanes(from), to_lanes(to));
    // The ground is looked for before the move and after it, and each time the player may sink onto it.
    constexpr Lanes sinking{0, 0, 2 * ground_reach + 1, 0};
    constexpr Lanes height{0, 0, half_extents(Hull::standing).z, 0};
    const LaneBox origins{path.mins - sinking, path.maxs + sinking};
    return live.is_clear(Presence::solid, origins) && live.is_clear(Presence::ladder, origins) &&
           live.is_clear(Presence::liquid, {origins.mins - height, origins.maxs + height});
}

/// Plays one player's plain frames. It is all cache: a frame that it declines, the ordinary step plays to the same end.
class ShortWay {
public:
    [[nodiscard]] bool is_open() const { return state_ != State::closed; }
    /// Whether it played the last frame.
    [[nodiscard]] bool has_served() const { return state_ == State::serving; }
    /// Call it when anything else changes the player or the cvars.
    void close() { state_ = State::closed; }
    /// Call it after an ordinary step.
    void try_to_open(const Player& player, Context& context);

    /// False, with nothing changed, unless the frame is plain. `live` is null unless the map is.
    bool play(Player& player, Context& context, const LiveWorld* live, const Command& given, Frame& row) {
        const SquadCommand<float> command = squad_command(given);
        PlainFrame<Sse> frame(context.rules, terms_, motion_of(player), true);
        const Aim<float> aim = aim_of<Sse>(context.rules, command, terms_);
        frame.play(command, context.compass.level_wish(aim, {command.yaw, given.yaw_step}));
        if (!frame.is_plain || (live != nullptr && !is_clear_of_entities(*live, player.origin, frame.motion.origin)))
            return false;
        bring_to(frame.motion, {aim.pitch, aim.yaw}, given.msec, player);
        describe_motion(frame.motion, {aim.pitch, aim.yaw}, floor_name_, row);
        if (frame.jumped || frame.landed) row.events.add(plain_events(frame.jumped, frame.was_capped, frame.landed));
        state_ = State::serving;
        return true;
    }

    /// Brings the player to the end of plain frames that took `msec` in all.
    void bring_to(const Motion<float>& motion, const View& view, int msec, Player& player) const {
        player.origin = by_parts(motion.origin);
        player.velocity = by_parts(motion.velocity);
        player.grounded = motion.grounded == 1;
        player.ground = player.grounded ? floor_ : Slot<Solid>();
        player.fall_velocity = motion.fall_velocity;
        player.impact_speed = motion.impact_speed;
        player.stamina = motion.stamina;
        player.view = {view.pitch, view.yaw};
        player.body_view = {view.pitch, view.yaw};
        // Only of jump, duck and use is it ever asked whether they were held.
        player.old_buttons = Buttons::of_bits(static_cast<int>(motion.holds_jump) + (player.ducked ? duck_key : 0));
        player.clock_ms += msec;
        player.duck_timer = std::max(player.duck_timer - msec, 0);
    }

    [[nodiscard]] const Terms<float>& terms() const { return terms_; }
    [[nodiscard]] std::string_view floor_name() const { return floor_name_; }

private:
    enum class State : std::uint8_t { closed, open, serving };

    [[nodiscard]] bool is_in_room(const Player& player) const;
    [[nodiscard]] bool lacks_floor_ahead(const Player& player) const;
    void move_room(const Player& player, Context& context);
    void set_terms(const Player& player, const Context& context);

    State state_ = State::closed;
    int searches_to_skip_ = 0;  ///< Where one has failed, the next would too.
    Terms<float> terms_{.room = FoundRoom().room};
    Slot<Solid> floor_;
    std::string_view floor_name_;
};

}  // namespace pmsim::goldsrc
