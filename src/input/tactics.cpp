#include "input/tactics.hpp"

namespace pmsim {

std::string_view fault_in(const AutoActions& actions) {
    const auto& jump = actions[AutoAction::jump];
    const auto& ducktap = actions[AutoAction::ducktap];
    if (jump && ducktap) return "expected an automatic jump or a ducktap, not both";
    if (!actions[AutoAction::lgagst]) return {};
    if (!jump && !ducktap) return "lgagst needs an automatic jump or a ducktap to leave the ground by";
    if ((jump ? jump : ducktap)->times > 0) return "expected the count on lgagst, not on its jump or ducktap";
    return {};
}

}  // namespace pmsim
