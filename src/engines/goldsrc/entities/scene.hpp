#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "pmsim/core/events.hpp"
#include "pmsim/core/recorder.hpp"

#include "core/entity_fields.hpp"
#include "engines/goldsrc/collision/live_world.hpp"
#include "engines/goldsrc/player.hpp"
#include "engines/goldsrc/rules.hpp"
#include "engines/goldsrc/settings.hpp"
#include "engines/spent_triggers.hpp"

// The entities keep one arithmetic in every build of the game: 32-bit floats from left to right, and 64 bits from
// `widen` or a constant without an F up to `narrow`.
namespace pmsim::goldsrc {

/// What drowning, liquids and lingering damage keep of the player. Times are the server's.
struct Vitals {
    float air = 13;  ///< The time at which it runs out.
    float next_bite = 0;
    float bite = 2;
    float owed = 0;     ///< Health that drowning took, and air will give back.
    float respite = 0;  ///< Until then, lava does not burn.
    float last_tick = 0;
    std::uint32_t lingering = 0;          ///< Kinds of damage.
    std::array<std::uint8_t, 8> ticks{};  ///< Left to each of the kinds that the slow tick knows.
    bool was_wet = false;
};

/// One of the entities that a `multisource` waits for.
struct MasterInput {
    EntitySlot master;
    Handle source;
    bool is_set = false;
};

/// What a live map keeps from frame to frame, besides its entities.
struct Server {
    void transfer(Transfer& state) { state(time, owed_turn, retouches, ground_position, player_stamp, vitals, inputs); }

    double time = 1;
    float owed_turn = 0;  ///< The yaw that movers have carried the player through and the view has yet to follow.
    std::uint32_t retouches = 0;        ///< Passes left in which every entity is filed again.
    std::uint32_t ground_position = 0;  ///< For `LiveWorld::entity_in_move`.
    Stamp player_stamp;
    Vitals vitals;
    std::vector<MasterInput> inputs;  ///< In order of `master`.

    // These hold nothing between frames.
    std::map<EntitySlot, StillWorld> sceneries;  ///< For `Scene::scenery_for`.
    std::vector<EntitySlot> chain;               ///< The uses under way, outermost first.
    std::vector<std::pair<EntitySlot, Vec3>> carried_crates;
};

/// A trigger walk's place while it touches a trigger.
struct WalkPlace {
    TreeKey touched;
    std::optional<EntitySlot>
        noted;  ///< The next in that cell's list before the list first changed, which may be none.
};

/// A frame under way on a live map: all that an entity may act on.
struct Scene {
    enum class ViewFix : std::uint8_t { none, teleport, turn };

    Server& server;
    const World& world;
    LiveWorld& live;
    StillWorld& players_scenery;
    SpentTriggers& spent;
    Player& player;
    const Rules& rules;
    const Cvars& cvars;
    Recorder* recorder = nullptr;

    std::uint64_t frame_number = 0;
    double frame_seconds = 0;
    bool has_player = true;  ///< False while the map settles.
    Buttons buttons;

    double command_time = 0;
    float seconds = 0;  ///< Of the step, or of the world's pass.
    float now = 1;      ///< The time that the rules see. It is set only at certain points, and may go back.
    View aim;
    View body_angles;
    ViewFix view_fix = ViewFix::none;
    Events events;
    std::uint32_t use_count = 0;
    std::optional<WalkPlace> walk;

    [[nodiscard]] MovingWorld& moving() const { return live.moving(); }
    [[nodiscard]] EntityTable& table() const { return live.moving().table(); }
    /// For a crate or an item. Each has its own, so that none drives out another's surroundings, or the player's.
    [[nodiscard]] StillWorld& scenery_for(EntitySlot slot) const {
        return server.sceneries.try_emplace(slot, world).first->second;
    }

    void set_now_to_server_time() { now = narrow(server.time); }

    [[nodiscard]] Box player_box() const { return box_around(Body::of(hull_of(player)).bounds, player.origin); }
    void file_player() const { server.player_stamp = moving().next_stamp(); }

    /// Tells `--explain` what happened. `sentence` is called only then.
    template <class Sentence>
    void tell(Sentence sentence) const {
        if (recorder != nullptr) [[unlikely]]
            recorder->deed(sentence());
    }

    /// Tells `--explain` that a stage has finished.
    void note(std::string_view stage) const {
        if (recorder != nullptr) [[unlikely]]
            recorder->stage(stage, player.origin, player.velocity);
    }
};

inline std::string title_of(const Entity& entity) {
    if (entity.serial == 0) return entity.keys->title();
    return (entity.kind == EntityClass::delay ? "the delay of " : "a copy of ") + entity.keys->title();
}

inline void set_state(const Scene& scene, Entity& entity, EntityState state) {
    entity.state = state;
    scene.tell([&] { return title_of(entity) + " is now " + std::string(state_name(state)); });
}

}  // namespace pmsim::goldsrc
