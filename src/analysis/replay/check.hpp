#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "analysis/replay/comparison.hpp"

namespace pmsim::replay {

/// What `import --check` finds.
struct Verdict {
    struct Trial {
        std::string_view arithmetic;
        std::size_t exact = 0;
    };

    Agreement agreement;
    std::vector<Trial> trials;        ///< Of an exact recording, if each arithmetic was tried.
    std::optional<Override> fitting;  ///< The arithmetic that fits best, unless the default does as well.

    [[nodiscard]] bool agrees() const { return agreement.ending == Agreement::Ending::whole; }
};

/// It tries each arithmetic that the engine has, unless the source names one. For a demo, whose rounding hides all but
/// a threshold that falls the other way, it does so only if the default parts.
Verdict check_replay(const Recording& recording, const ScenarioSource& source);

/// Lines for people: how far the replay agrees, where it first parts, and what was near.
std::string verdict_text(const Verdict& verdict, const Scenario& scenario);

}  // namespace pmsim::replay
