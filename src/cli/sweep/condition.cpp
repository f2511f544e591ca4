#include "cli/sweep/condition.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "pmsim/core/error.hpp"
#include "pmsim/core/text.hpp"
#include "pmsim/sim/run.hpp"

#include "core/in_place.hpp"

namespace pmsim::cli {
namespace {

template <class Work>
auto naming_value(const std::string& path, double value, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(fmt::format("at {}={}: {}", path, to_text(value), error.what()));
    }
}

}  // namespace

Condition::Condition(const ScenarioSource& source, std::string path, double first_value, const std::string& text)
    : source_(source), path_(std::move(path)), first_(scenario_at(first_value)), expression_(compile_first(text)) {}

Scenario Condition::scenario_at(double value) const {
    return naming_value(path_, value, [&] { return source_.build(std::array{Override{path_, to_text(value)}}); });
}

Expression Condition::compile_first(const std::string& text) {
    const std::vector<std::string_view> names = names_of(first_.params);
    const auto use_param = [&](std::size_t index) {
        params_used_.push_back(index);
        return first_.params[index].value;
    };
    return in_place("--where", [&] {
        Expression compiled(text, {*first_.columns, names, use_param});
        if (compiled.is_text()) throw Error("expected a condition, found the text " + in_quotes(text));
        return compiled;
    });
}

bool Condition::holds(double value) const {
    const Scenario scenario = scenario_at(value);
    warnings_.show(scenario.warnings);
    // A param's value is compiled into the expression.
    const auto is_unchanged = [&](std::size_t index) { return scenario.params[index] == first_.params[index]; };
    Evaluator evaluator(std::ranges::all_of(params_used_, is_unchanged) ? expression_
                                                                        : compile_for(scenario, expression_.text()));
    return naming_value(path_, value, [&] {
        Run run(scenario);
        do {
            evaluator.observe(run.frame());
        } while (run.advance());
        return evaluator.holds(run.frame());
    });
}

}  // namespace pmsim::cli
