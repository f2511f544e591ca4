#include "input/planner/allowances.hpp"

namespace pmsim::planner {

void Allowances::begin(const AutoActions& actions, bool is_script) {
    using enum AutoAction;
    if (!is_script) left_ = {};
    for (const AutoActionInfo& info : auto_action_table) {
        const std::optional<AutoUse>& given = actions[info.action];
        if (given) {
            left(info.action) = given->times;
            variants_.set(info.action, given->is_variant);
        }
        active_.set(info.action, given || left(info.action) > 0);
    }
    if (actions[lgagst]) {
        lgagst_by_ = actions[jump] ? jump : ducktap;
        active_.remove(lgagst_by_);
    }
    instant_ducktaps_ = actions[ducktap] && actions[ducktap]->is_variant;
    is_script_ = is_script;
    has_fleeting_parts_ = is_script;
    counts_ducktaps_ = actions[ducktap] && (actions[lgagst] ? actions[lgagst] : actions[ducktap])->times > 0;
}

void Allowances::use(AutoAction action) {
    if (is_script_ && (action == AutoAction::duck_when_jump || action == AutoAction::jumpbug)) return;
    if (left(action) == 0) return;
    if (--left(action) == 0) active_.remove(action);
}

void Allowances::drop_fleeting_parts() {
    has_fleeting_parts_ = false;
    if (counts_ducktaps_) instant_ducktaps_ = false;
    if (left(AutoAction::jumpbug) == 0) return;
    left(AutoAction::jumpbug) = 0;
    active_.remove(AutoAction::jumpbug);
}

}  // namespace pmsim::planner
