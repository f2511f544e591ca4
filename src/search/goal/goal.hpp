#pragma once

#include <optional>
#include <string_view>

#include "pmsim/sim/scenario.hpp"

namespace pmsim {

/// What a search is after. The first two expressions are asked at the end of a run.
struct Goal {
    Expression objective;
    bool maximizes = true;
    std::optional<Expression> where;
    std::optional<Expression> avoid;  ///< Asked in every row. A run may not go on from one in which it holds.
};

/// Compiles a part of a goal. The name of a `measure` stands for its expression. Throws an `Error` if it gives text.
Expression goal_expression(const Scenario& scenario, std::string_view text);

}  // namespace pmsim
