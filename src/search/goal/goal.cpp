#include "search/goal/goal.hpp"

#include <algorithm>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"

namespace pmsim {

Expression goal_expression(const Scenario& scenario, std::string_view text) {
    const auto measure = std::ranges::find(scenario.measures, text, &Measure::name);
    Expression expression = measure != scenario.measures.end() ? measure->expression : compile_for(scenario, text);
    if (expression.is_text()) throw Error("expected a number or a condition, found the text " + in_quotes(text));
    return expression;
}

}  // namespace pmsim
