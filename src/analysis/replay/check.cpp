#include "analysis/replay/check.hpp"

#include <array>
#include <utility>

namespace pmsim::replay {

Verdict check_replay(const Recording& recording, const ScenarioSource& source) {
    const Scenario scenario = source.build();
    Verdict verdict{compare_with(recording, scenario)};
    const Setting* key = find_setting(scenario.engine->scenario_keys, "arithmetic");
    if (recording.kind == Recording::Kind::demo || key == nullptr || scenario.setup.own.number(key->name))
        return verdict;

    verdict.trials.push_back({key->choices.front(), verdict.agreement.exact});
    for (const std::string_view arithmetic : key->choices.subspan(1)) {
        const Override choice{std::string(key->name), std::string(arithmetic)};
        Agreement agreement = compare_with(recording, source.build(std::array{choice}));
        verdict.trials.push_back({arithmetic, agreement.exact});
        if (std::pair(agreement.exact, agreement.agreed) <=
            std::pair(verdict.agreement.exact, verdict.agreement.agreed))
            continue;
        verdict.agreement = std::move(agreement);
        verdict.fitting = choice;
    }
    return verdict;
}

}  // namespace pmsim::replay
