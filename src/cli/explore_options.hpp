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
    std::string input_key;  ///< That of the scenario's own input, as the user gave it.

    /// How to drop that input, for the end of a message.
    [[nodiscard]] std::string advice_to_drop_input() const {
        return "--set " + input_key + "=null searches from the start";
    }
    [[nodiscard]] std::string why_nothing_was_searched() const;
    /// If that input is more than a frame long, says that the search began at its end.
    void report_start(std::uint64_t frame) const;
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

}  // namespace pmsim::cli
