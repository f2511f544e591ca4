#include "input/planner/pilot.hpp"

#include "input/planner/goldsrc_pilot.hpp"

namespace pmsim {

Planning planning_in(const EngineInfo& engine) {
    switch (engine.can.pilot) {
        case PilotKind::goldsrc: return Planning::full;
        case PilotKind::source: return Planning::basic;
        case PilotKind::none: break;
    }
    return Planning::none;
}

std::unique_ptr<planner::Pilot> planner::make_pilot(const EngineInfo& engine, const LastSent& last) {
    switch (engine.can.pilot) {
        case PilotKind::goldsrc: return std::make_unique<GoldSrcPilot>(last);
        case PilotKind::source: return make_source_pilot();
        case PilotKind::none: break;
    }
    return nullptr;
}

}  // namespace pmsim
