#pragma once

#include <optional>
#include <string_view>

#include "pmsim/sim/scenario.hpp"

namespace pmsim {

/// What a search is after. Both expressions are asked at the end of a run.
struct Goal {
    Expression objective;
    bool maximizes = true;
    std::optional<Expression> where;
};

/// Compiles a part of a goal. The name of a `measure` stands for its expression. Throws an `Error` if it gives text.
Expression goal_expression(const Scenario& scenario, std::string_view text);

}  // namespace pmsim
