#include "sweep/solve/observed_condition.hpp"

#include <array>
#include <limits>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "analysis/observer/observer.hpp"
#include "core/in_place.hpp"
#include "core/text.hpp"
#include "sweep/solve/condition.hpp"

namespace pmsim {
namespace {

double figure_in(const Cell& cell) {
    if (const auto* count = std::get_if<std::uint64_t>(&cell)) return static_cast<double>(*count);
    // As the summary prints it.
    if (const auto* single = std::get_if<float>(&cell)) return *parse_number(to_text(*single));
    const auto* number = std::get_if<double>(&cell);
    return number != nullptr ? *number : std::numeric_limits<double>::quiet_NaN();
}

/// The summary's figures are numbers of a kind with the params, and come before them.
bool holds_of(const std::string& text, const MethodSummary& summary, std::span<const Param> params) {
    const ResultColumns<MethodSummary> figures = method_summary_columns().subspan(1);
    std::vector<std::string_view> names = names_of(figures);
    for (const Param& param : params) names.emplace_back(param.name);
    const auto value = [&](std::size_t index) {
        return index < figures.size() ? figure_in(figures[index].cell(summary)) : params[index - figures.size()].value;
    };
    const Expression condition(text, {.params = names, .param_value = value, .noun = "figure or param"});
    if (condition.is_text()) throw Error("expected a condition, found the text " + in_quotes(text));
    return Evaluator(condition).holds({});
}

}  // namespace

ObservedCondition::ObservedCondition(const ScenarioSource& source, std::string path, double first_value,
                                     std::string text, const MessageSink& warn)
    : source_(source),
      path_(std::move(path)),
      text_(std::move(text)),
      first_(scenario_at(source, path_, first_value)),
      warnings_(warn) {
    in_place("--where", [&] { return holds_of(text_, {}, first_.params); });
    warnings_.show(first_.warnings);
}

bool ObservedCondition::holds(double value, std::size_t method) {
    Scenario scenario = scenario_at(source_, path_, value);
    warnings_.put_by(scenario.warnings);
    auto network = std::make_shared<Network>(*scenario.network);
    network->methods = {scenario.network->methods.at(method)};
    scenario.network = std::move(network);
    return in_place(fmt::format("at {}={}", path_, to_text(value)), [&] {
        const auto put_by = [&](const std::string& warning) { warnings_.put_by(std::array{warning}); };
        return holds_of(text_, observe(scenario, {.warning = put_by}).front(), scenario.params);
    });
}

}  // namespace pmsim
