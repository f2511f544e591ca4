#include "scenario/map/source/triggers.hpp"

#include <algorithm>
#include <utility>

#include "formats/binary.hpp"
#include "scenario/map/source/classes.hpp"
#include "scenario/map/source/outputs.hpp"

namespace pmsim::maps::vbsp {
namespace {

bool admits_player(const Entity& trigger) {
    constexpr std::int32_t clients = 1;
    constexpr std::int32_t only_in_vehicles = 32;
    constexpr std::int32_t everything = 64;
    constexpr std::int32_t only_on_foot = 512;
    const bool is_teleport = trigger.classname() == "trigger_teleport";
    return trigger.has_flag(clients | everything | (is_teleport ? 0 : only_on_foot)) &&
           !trigger.has_flag(only_in_vehicles);
}

bool is_plain(const Wires& wires) {
    return !wires.filter && wires.on_start_touch.empty() && wires.on_trigger.empty() && wires.on_end_touch.empty();
}

}  // namespace

std::optional<Trigger> TriggerReader::read(const Entity& entity) {
    if (!is_known_trigger(entity) || starts_disabled(entity)) return std::nullopt;
    Trigger trigger = action_of(entity);
    if (!admits_player(entity)) return trigger.kind == Trigger::Kind::gravity ? std::optional(trigger) : std::nullopt;
    if (Wires wires = wires_of(entity); !is_plain(wires)) {
        trigger.wires = Slot<Wires>::at(static_cast<std::uint32_t>(wiring_.triggers.size()));
        wiring_.triggers.push_back(std::move(wires));
    }
    const bool leads_nowhere = entity.classname() == "trigger_teleport" && trigger.kind == Trigger::Kind::sensor;
    return leads_nowhere && !trigger.wires ? std::nullopt : std::optional(trigger);
}

const Entity* TriggerReader::destination_of(const Entity& entity) {
    return entity.classname() == "trigger_teleport" ? names_.find(entity.text("target")) : nullptr;
}

Trigger TriggerReader::action_of(const Entity& entity) {
    constexpr std::int32_t push_once = 128;
    const std::string_view name = entity.classname();
    if (name == "trigger_push")
        return {{}, Trigger::Kind::push, velocity_along(entity, "pushdir"), entity.has_flag(push_once)};
    Trigger trigger{{}, Trigger::Kind::sensor};
    if (name == "trigger_gravity") {
        trigger.kind = Trigger::Kind::gravity;
        trigger.scale = entity.number("gravity");
    } else if (const Entity* destination = destination_of(entity)) {
        trigger.kind = Trigger::Kind::teleport;
        trigger.destination = pose_of(*destination).origin;
        if (const Entity* landmark = names_.find(entity.text("landmark"))) {
            trigger.landmark = pose_of(*landmark).origin;
        } else {
            trigger.angles = pose_of(*destination).view;
        }
    } else {
        trigger.once = name == "trigger_once" || (name == "trigger_multiple" && seconds_in(entity.text("wait")) < 0);
    }
    return trigger;
}

const TriggerReader::Pose& TriggerReader::pose_of(const Entity& entity) {
    const auto [known, is_new] = poses_.try_emplace(entity.place);
    if (is_new) known->second = {entity.vector("origin"), {entity.vector("angles").x, entity.vector("angles").y}};
    return known->second;
}

Wires TriggerReader::wires_of(const Entity& entity) {
    const float wait = seconds_in(entity.text("wait"));
    Wires wires{.filter = filters_.find(entity.text("filtername")), .wait = wait > 0 ? wait : 0.2F};
    std::vector<OutputKey> outputs = outputs_of(entity);
    // The game fires the last in the file first.
    std::ranges::reverse(outputs);
    for (auto& [key, list, output] : outputs) {
        if (!output) continue;
        if (!is_within_limit(output->numbers)) entity.fail(key, within_limit_wanted, output->value);
        (wires.*list).push_back(Slot<MapOutput>::at(static_cast<std::uint32_t>(wiring_.outputs.size())));
        wiring_.outputs.push_back(std::move(*output));
    }
    return wires;
}

std::shared_ptr<const Wiring> TriggerReader::finish() && {
    if (wiring_.triggers.empty()) return nullptr;
    wiring_.filters = std::move(filters_).finish();
    return std::make_shared<const Wiring>(std::move(wiring_));
}

}  // namespace pmsim::maps::vbsp
