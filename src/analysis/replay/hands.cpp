#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/replay/outside.hpp"
#include "core/text.hpp"

namespace pmsim::replay {
namespace {

/// Counter-Strike's, with those of the zoomed rifles, the raised shield and the VIP.
constexpr std::array<float, 13> weapon_speeds{150, 180, 210, 220, 221, 225, 227, 230, 235, 240, 245, 250, 260};

/// The client scales its moves down to the player's speed. So a larger move shows a higher speed, while a smaller one
/// may be the walk key or a key's first frame, and counts only if it is some weapon's.
std::optional<float> speed_shown_by(float move_size, float speed_so_far, float server_limit) {
    const float whole = std::round(move_size);
    if (std::abs(move_size - whole) > 0.01F || whole > server_limit) return std::nullopt;
    return whole >= speed_so_far || std::ranges::count(weapon_speeds, whole) > 0 ? std::optional(whole) : std::nullopt;
}

void take_up_weapons(Recording& recording, std::vector<OutsideEvent>& events) {
    const EngineInfo& engine = *recording.engine;
    const auto server_limit = static_cast<float>(recording.cvars.number_or_default(engine.cvars, "sv_maxspeed"));
    auto speed = static_cast<float>(recording.player.number_or_default(engine.player_keys, "maxspeed"));
    bool has_shown = false;
    for (RecordedStep& step : recording.steps) {
        const std::optional<float> shown = speed_shown_by(step.move_size, speed, server_limit);
        if (!shown) continue;
        if (*shown != speed) {
            // The first that shows is taken to have been in hand from the start.
            (has_shown ? step.effects.keys : recording.player).set("maxspeed", *shown);
            const std::size_t record = has_shown ? step.record : recording.first_record;
            events.push_back({record, record, "the weapon's speed is", to_text(*shown)});
        }
        speed = *shown;
        has_shown = true;
    }
    if (!has_shown && std::ranges::any_of(recording.steps, [](const RecordedStep& step) { return step.move_size > 0; }))
        recording.warnings.push_back("no move shows the weapon's speed; set player.maxspeed unless it is " +
                                     to_text(speed));
}

}  // namespace

std::vector<OutsideEvent> take_up_hands(Recording& recording) {
    std::vector<OutsideEvent> events;
    for (const std::string key : {"jump", "duck", "use"}) {
        if (recording.player.number(key + "_held"))
            events.push_back({recording.first_record, recording.first_record, "already held:", key});
    }
    if (recording.engine->can.recorded.weapons_set_speed) take_up_weapons(recording, events);
    return events;
}

}  // namespace pmsim::replay
