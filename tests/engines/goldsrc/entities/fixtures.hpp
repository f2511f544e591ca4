#pragma once

#include <algorithm>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "core/text.hpp"
#include "math/arithmetic.hpp"
#include "support/files.hpp"
#include "support/map_builder.hpp"
#include "support/played.hpp"
#include "world/entity_list.hpp"
#include "world/world.hpp"

// Small live maps. Each has a floor with its top at 0, on which the player stands at x = y = 0 and faces +x. A frame
// lasts 10 ms, so the server's clock is 1 + (n - 1) / 100 throughout frame n. The tests keep due times off the frames'
// edges. The first cut of the entities' tree is y = 0, so all that lie across it share one list.
namespace pmsim::test::live {

using Frames = std::vector<std::uint64_t>;

inline const Frames never;

inline Frames each_frame(std::uint64_t first, std::uint64_t last) {
    Frames frames;
    for (std::uint64_t frame = first; frame <= last; ++frame) frames.push_back(frame);
    return frames;
}

/// The origin of a player who stands on the floor.
inline constexpr float standing_z = 36.03125F;

inline constexpr Box around_player{{-32, -32, 0}, {32, 32, 72}};
inline constexpr Box platform{{-64, -64, 0}, {64, 64, 16}};
inline constexpr Box overhead{{-32, -32, 80}, {32, 32, 96}};
inline constexpr Box within_reach{{40, -8, 24}, {48, 8, 72}};
inline constexpr Box far_away{{800, 800, 0}, {832, 832, 32}};

/// `keys` is such as "targetname=gate origin=0,0,8".
inline std::string thing(const std::string& classname, const std::string& keys, const std::string& brushes = "") {
    std::string text = "{\n\"classname\" \"" + classname + "\"\n";
    for (const std::string_view pair : split(keys, ' ')) {
        if (pair.empty()) continue;
        std::string value(pair.substr(pair.find('=') + 1));
        std::ranges::replace(value, ',', ' ');
        text.append("\"").append(pair.substr(0, pair.find('='))).append("\" \"").append(value).append("\"\n");
    }
    return text + brushes + "}\n";
}

inline std::string thing(const std::string& classname, const std::string& keys, const Box& box) {
    return thing(classname, keys, box_brush(box));
}

inline std::string hinge_at(const Vec3& centre) {
    return box_brush({centre - Vec3{4, 4, 4}, centre + Vec3{4, 4, 4}}, "ORIGIN");
}

/// Each use of it shows in `Game::changes`, unless a second in the same frame undoes the first.
inline std::string lamp(const std::string& name = "lamp") {
    return thing("func_wall_toggle", "targetname=" + name, far_away);
}

/// A `multisource` named "lock" that is off until "key" is used.
inline std::string lock_and_key() {
    return thing("multisource", "targetname=lock") + thing("trigger_relay", "targetname=key target=lock");
}

/// A relay that fires its targets in frame 1 before the move, or in a later frame after the turns of the file's
/// entities.
inline std::string in_frame(int frame, const std::string& keys) {
    const std::string delay = frame == 1 ? "0" : to_text((frame - 1.5) / 100);
    return thing("trigger_relay", "targetname=game_playerspawn triggerstate=2 delay=" + delay + " " + keys);
}

inline std::string map_with(const std::string& entities) {
    return thing("worldspawn", "", {{-1024, -1024, -64}, {1024, 1024, 0}}) +
           thing("info_player_start", "origin=0,0,35.03125") + entities;
}

/// A segment of input, such as `hold(5, R"("keys": ["use"])")`.
inline std::string hold(int frames, const std::string& members = "") {
    return R"({"frames": )" + std::to_string(frames) + (members.empty() ? "" : ", ") + members + "}";
}

inline std::string idle(int frames) { return hold(frames); }
inline std::string press(int frames, const std::string& key) { return hold(frames, R"("keys": [")" + key + "\"]"); }

inline std::string in_turn(std::initializer_list<std::string> segments) {
    std::string text;
    for (const std::string& segment : segments) text += (text.empty() ? "" : ", ") + segment;
    return text;
}

inline const std::string on_platform = R"("player": {"feet": [0, 0, 16]})";

/// `members` are any more of the scenario's.
inline std::string scenario_on(const std::string& map, const std::string& input, const std::string& members = "") {
    return R"({"fps_max": 100, "map": ")" + map + R"(", "usercmds": [)" + input + "]" + (members.empty() ? "" : ", ") +
           members + "}";
}

/// A run on a map of these entities.
class Game : public Played {
public:
    Game(const std::string& entities, const std::string& input, const std::string& members = "")
        : Played(scenario_on(Scratch().write("live.map", map_with(entities)), input, members)) {}

    /// Of the first entity with that name, or with that place in the file, such as "#2" for the first of `entities`.
    [[nodiscard]] const EntityPose& pose(std::string_view name, std::size_t frame) const {
        const EntitySlot slot = scenario.setup.world->entities->find(name);
        if (!slot) throw std::invalid_argument("no entity is named " + std::string(name));
        return rows.at(frame).entities[static_cast<std::uint32_t>(slot.position())];
    }

    [[nodiscard]] const EntityPose& pose(std::string_view name) const { return pose(name, rows.size() - 1); }

    [[nodiscard]] std::string_view state(std::string_view name, std::size_t frame) const {
        return entity_state_names.at(static_cast<std::size_t>(pose(name, frame).state));
    }

    /// The frames in which its state changed.
    [[nodiscard]] Frames changes(std::string_view name = "lamp") const {
        Frames found;
        for (std::size_t frame = 1; frame < rows.size(); ++frame) {
            if (pose(name, frame).state != pose(name, frame - 1).state) found.push_back(frame);
        }
        return found;
    }
};

}  // namespace pmsim::test::live
