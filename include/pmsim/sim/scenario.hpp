#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pmsim/core/columns.hpp"
#include "pmsim/engines/engine_info.hpp"
#include "pmsim/expr/expression.hpp"

namespace pmsim {

class InputPlan;
struct Network;

struct Param {
    std::string name;
    double value = 0;

    bool operator==(const Param&) const = default;
};

struct Measure {
    std::string name;
    Expression expression;
};

struct Expectation {
    enum class Kind : std::uint8_t { holds, near, always, never };

    Kind kind = Kind::holds;
    Expression expression;
    double target = 0;  ///< For `near`.
    double tolerance = 0;
};

/// A scenario as plain data. Its large parts are shared, so a copy is cheap.
struct Scenario {
    std::string description;
    const EngineInfo* engine = &engines().front();
    Setup setup;
    std::shared_ptr<const InputPlan> input;
    std::shared_ptr<const Columns> columns;  ///< Of its trace: the common ones, the engine's, then the input's.

    std::vector<Param> params;
    std::optional<Expression> stop;
    std::vector<Measure> measures;
    std::vector<Expectation> expectations;
    std::shared_ptr<const Network> network;

    std::vector<std::string> warnings;
    std::vector<std::string> files;                          ///< Those that it names, such as its map.
    std::shared_ptr<const std::vector<std::string>> shapes;  ///< The names that `ground` can hold, sorted.
    /// Whether its rows have `Frame::details`. It is set if one of its own expressions needs them. Set it for an
    /// optional column, or for another expression, that does.
    bool wants_details = false;
    bool has_input = true;  ///< Otherwise it is only a world and a player, and `input` is empty.
};

/// Compiles an expression over the scenario's columns, params and shapes.
Expression compile_for(const Scenario& scenario, std::string_view text);

}  // namespace pmsim
