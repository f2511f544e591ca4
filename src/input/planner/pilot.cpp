#include "input/planner/pilot.hpp"

#include <algorithm>

namespace pmsim {
namespace {

struct PlannedEngine {
    std::string_view name;
    Planning planning;
    std::unique_ptr<planner::Pilot> (*make_pilot)();
};

constexpr auto planned_engines = std::to_array<PlannedEngine>({
    {"goldsrc", Planning::full, planner::make_goldsrc_pilot},
    {"goldsrc-25th", Planning::full, planner::make_goldsrc_pilot},
    {"cs16", Planning::full, planner::make_goldsrc_pilot},
    {"source", Planning::basic, planner::make_source_pilot},
});

const PlannedEngine* find_planned_engine(const EngineInfo& engine) {
    const auto* found = std::ranges::find(planned_engines, engine.name, &PlannedEngine::name);
    return found == planned_engines.end() ? nullptr : found;
}

}  // namespace

Planning planning_in(const EngineInfo& engine) {
    const PlannedEngine* planned = find_planned_engine(engine);
    return planned != nullptr ? planned->planning : Planning::none;
}

std::unique_ptr<planner::Pilot> planner::make_pilot(const EngineInfo& engine) {
    const PlannedEngine* planned = find_planned_engine(engine);
    return planned != nullptr ? planned->make_pilot() : nullptr;
}

}  // namespace pmsim
