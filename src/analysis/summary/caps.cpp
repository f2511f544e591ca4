#include "analysis/summary/caps.hpp"

#include <algorithm>

#include "pmsim/core/error.hpp"

#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/text/files.hpp"
#include "input/input.hpp"

namespace pmsim {

bool is_cut_short(const ScenarioSource& source, std::vector<Override> overrides, const std::string& place,
                  const CapMet& cap) {
    const double seconds = 4 * cap.time + 20;
    overrides.push_back({place + ".frames", "null"});
    overrides.push_back({place + ".seconds", to_text(seconds)});
    try {
        return gains_from_longer_cap(source.build(overrides), cap, seconds);
    } catch (const Error&) {
        return true;  // It cannot be played for longer, so nothing rules it out.
    }
}

std::vector<std::string> cut_short_warnings(const ScenarioSource& source, const Scenario& scenario,
                                            const Mishaps& mishaps) {
    std::vector<std::string> warnings;
    if (scenario.expectations.empty()) return warnings;
    for (const CapMet& cap : mishaps.caps) {
        const std::string place = scenario.input->place_of(cap.entry);
        if (!is_cut_short(source, {}, place, cap)) continue;
        warnings.push_back(display_name(source.file()) + ": " + place +
                           ": its until meets its cap, which may decide the answer; it needs a longer one");
    }
    const auto expects_it = [](const Expectation& wish) { return mentions(wish.expression.text(), "changelevel"); };
    if (mishaps.level_change && std::ranges::none_of(scenario.expectations, expects_it)) {
        warnings.push_back(display_name(source.file()) + ": a level change ends the run in frame " +
                           std::to_string(*mishaps.level_change) + ", so no later input is played or checked");
    }
    return warnings;
}

}  // namespace pmsim
