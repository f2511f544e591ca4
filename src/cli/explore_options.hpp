#pragma once

#include <string>
#include <vector>

#include "cli/common_options.hpp"
#include "search/explore/course.hpp"

// What `route` and `reach` share.
namespace pmsim::cli {

/// A scenario that a search can add input to, with what it was built from.
struct Subject {
    ScenarioSource source;
    Scenario scenario;
    std::vector<std::string> inputs;  ///< The files that no output may replace.
    ExploreOptions options;
};

struct ExploreArguments {
    ScenarioOptions scenario;
    std::string avoid;
    std::string style{style_names.front()};
    ExploreOptions numbers;

    /// The scenario's, then `own`, then the rest of these, then `last`.
    std::vector<Option> options_around(std::vector<Option> own, const std::vector<Option>& last);
    /// Shows the scenario's warnings. With `as_script` its input becomes a script, if it is not one.
    [[nodiscard]] Subject open(bool as_script) const;
};

/// For a search whose player did not come through the scenario's own input.
inline constexpr std::string_view could_not_begin =
    "nothing was searched, since the player dies or the run stops within the scenario's own input; "
    "--set usercmds=null searches from the start";

}  // namespace pmsim::cli
