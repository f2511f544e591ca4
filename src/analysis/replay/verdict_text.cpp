#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/replay/check.hpp"
#include "core/entity_fields.hpp"
#include "core/names.hpp"
#include "core/text.hpp"
#include "formats/text/plain_text.hpp"
#include "math/arithmetic.hpp"
#include "scenario/map/map.hpp"
#include "world/world.hpp"

namespace pmsim::replay {
namespace {

std::string closeness(const Agreement& agreement) {
    if (agreement.exact == agreement.agreed) return "to the bit";
    return fmt::format("within {:.2g} in position and {:.3g} in velocity", agreement.largest.position,
                       agreement.largest.velocity);
}

std::string headline(const Agreement& agreement) {
    const std::string so_far = fmt::format("the replay agrees for {} of {} records", agreement.agreed, agreement.total);
    switch (agreement.ending) {
        case Agreement::Ending::whole:
            return fmt::format("the replay agrees in all {} records, {}", agreement.total, closeness(agreement));
        case Agreement::Ending::parted:
            return fmt::format("{}, and parts at record {}, which is its frame {}", so_far, agreement.record,
                               agreement.row.number);
        case Agreement::Ending::level_change:
            return fmt::format("{}, and ends with the level change at record {}; check the rest on the next map",
                               so_far, agreement.record);
        case Agreement::Ending::run_ended: return fmt::format("{}, and then its input ends", so_far);
        case Agreement::Ending::recording_ended: return fmt::format("{}, but its input goes on after the last", so_far);
    }
    return {};
}

std::string motion_table(const Agreement& agreement) {
    plain_text::Grid grid{{"", "x", "y", "z", "vx", "vy", "vz"}};
    for (const auto& [name, motion] : {std::pair{"recorded", agreement.recorded}, {"replayed", agreement.replayed}}) {
        grid.push_back({name});
        for (const Vec3& vector : {motion.origin, motion.velocity})
            grid.back().insert(grid.back().end(), {to_text(vector.x), to_text(vector.y), to_text(vector.z)});
    }
    return plain_text::aligned(grid) + fmt::format("allowed: {:.3g} in position and {:.3g} in velocity\n",
                                                   agreement.allowed.position, agreement.allowed.velocity);
}

std::string circumstances(const Frame& row) {
    std::vector<std::string> parts{row.on_ladder ? "on a ladder"
                                                 : (row.on_ground ? "on the ground" : "off the ground")};
    if (row.water_level > 0) parts.emplace_back("in a liquid");
    for (const std::string_view name : held_names(row.buttons)) parts.push_back(fmt::format("+{}", name));
    for (const EventInfo& event : event_table) {
        if (row.events.has(event.event)) parts.push_back(fmt::format("event {}", event.name));
    }
    return fmt::format("in the replay: {}\n", fmt::join(parts, ", "));
}

using NearThings = std::vector<std::pair<float, std::string>>;

float distance_to(const Box& box, const Vec3& point) {
    return length(point - highest(box.mins, lowest(box.maxs, point)));
}

void add_near_entities(const EntityList& entities, const Agreement& agreement, NearThings& near) {
    for (std::uint32_t position = 0; position < agreement.row.entities.size(); ++position) {
        const MapEntity& entity = entities.all()[position];
        if (!entity.model) continue;
        // In the game it may be where the map has it, though the replay has moved it, or the other way round.
        const EntityPose& pose = agreement.row.entities[position];
        const auto distance_at = [&](const Vec3& origin) {
            return distance_to(shifted(entity.model->bounds, origin), agreement.recorded.origin);
        };
        const float distance = std::min(distance_at(pose.origin), distance_at(entity.origin));
        const std::string state =
            pose.state == EntityState::still ? "" : fmt::format(", {} in the replay", state_name(pose.state));
        if (distance <= 96) near.emplace_back(distance, entity.title() + state);
    }
}

std::string surroundings_text(const Agreement& agreement, const Scenario& scenario) {
    const auto map = std::ranges::find_if(scenario.files, [](const std::string& file) { return is_map_file(file); });
    if (map == scenario.files.end() || !scenario.setup.world->entities) return "";
    NearThings near;
    add_near_entities(*scenario.setup.world->entities, agreement, near);
    for (const MapPlace& monster : load_map(*map, MapMode::live).monsters) {
        const float distance = length(monster.origin - agreement.recorded.origin);
        if (distance <= 256) near.emplace_back(distance, monster.name + ", which is not simulated");
    }
    if (near.empty()) return "near: no entity of the map\n";
    std::ranges::stable_sort(near, {}, &NearThings::value_type::first);
    near.resize(std::min<std::size_t>(near.size(), 6));
    std::string text;
    for (const auto& [distance, what] : near) text += fmt::format("near: {} ({:.0f} units away)\n", what, distance);
    return text;
}

std::string trials_text(const Verdict& verdict) {
    if (verdict.trials.empty() && verdict.fitting)
        return fmt::format("this is with arithmetic {}; with the default it parts sooner\n", verdict.fitting->value);
    std::string text;
    for (const Verdict::Trial& trial : verdict.trials) {
        const bool is_chosen = verdict.fitting && verdict.fitting->value == trial.arithmetic;
        text += fmt::format("arithmetic {}: equal to the bit for {} of {} records{}\n", trial.arithmetic, trial.exact,
                            verdict.agreement.total, is_chosen ? ", which fits best" : "");
    }
    return text;
}

}  // namespace

std::string verdict_text(const Verdict& verdict, const Scenario& scenario) {
    const Agreement& agreement = verdict.agreement;
    std::string details;
    if (agreement.ending == Agreement::Ending::parted)
        details = motion_table(agreement) + circumstances(agreement.row) + surroundings_text(agreement, scenario);
    details += trials_text(verdict);
    return headline(agreement) + "\n" + (details.empty() ? "" : plain_text::indented(details, "  "));
}

}  // namespace pmsim::replay
