#include "input/planner/pilot.hpp"

namespace pmsim {

Planning planning_in(const EngineInfo& engine) {
    switch (engine.can.pilot) {
        case PilotKind::goldsrc: return Planning::full;
        case PilotKind::source: return Planning::basic;
        case PilotKind::none: break;
    }
    return Planning::none;
}

std::unique_ptr<planner::Pilot> planner::make_pilot(const EngineInfo& engine) {
    switch (engine.can.pilot) {
        case PilotKind::goldsrc: return make_goldsrc_pilot();
        case PilotKind::source: return make_source_pilot();
        case PilotKind::none: break;
    }
    return nullptr;
}

}  // namespace pmsim
