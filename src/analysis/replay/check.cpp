#include "analysis/replay/check.hpp"

#include <array>
#include <utility>

namespace pmsim::replay {

Verdict check_replay(const Recording& recording, const ScenarioSource& source) {
    const Scenario scenario = source.build();
    Verdict verdict{compare_with(recording, scenario)};
    const Setting* key = find_setting(scenario.engine->scenario_keys, "arithmetic");
    const bool is_exact = recording.kind != Recording::Kind::demo;
    if ((!is_exact && verdict.agrees()) || key == nullptr || scenario.setup.own.number(key->name)) return verdict;

    const auto fit = [&](const Agreement& agreement) {
        return std::pair(is_exact ? agreement.exact : 0, agreement.agreed);
    };
    if (is_exact) verdict.trials.push_back({key->choices.front(), verdict.agreement.exact});
    for (const std::string_view arithmetic : key->choices.subspan(1)) {
        const Override choice{std::string(key->name), std::string(arithmetic)};
        Agreement agreement = compare_with(recording, source.build(std::array{choice}));
        if (is_exact) verdict.trials.push_back({arithmetic, agreement.exact});
        if (fit(agreement) <= fit(verdict.agreement)) continue;
        verdict.agreement = std::move(agreement);
        verdict.fitting = choice;
    }
    return verdict;
}

}  // namespace pmsim::replay
