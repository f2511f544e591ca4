#include "sweep/solve/condition.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/sim/run.hpp"

#include "core/in_place.hpp"
#include "core/lexical.hpp"
#include "core/text.hpp"
#include "sim/asked_entity.hpp"
#include "world/world.hpp"

namespace pmsim {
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

Condition::Condition(const ScenarioSource& source, std::string path, double first_value, const std::string& text,
                     const MessageSink& warn)
    : source_(source),
      path_(std::move(path)),
      first_(scenario_at(first_value)),
      expression_(compile_first(text)),
      asks_about_death_(mentions(text, "death") || mentions(text, "health")),
      warn_(warn),
      warnings_(warn),
      remarks_(source) {
    warnings_.show(first_.warnings);
}

Scenario Condition::scenario_at(double value) const {
    return naming_value(path_, value, [&] { return source_.build(std::array{Override{path_, to_text(value)}}); });
}

Expression Condition::compile_first(const std::string& text) {
    const std::vector<std::string_view> names = names_of(first_.params);
    const auto use_param = [&](std::size_t index) {
        params_used_.push_back(index);
        return first_.params[index].value;
    };
    const auto find_entity = std::bind_front(find_asked_entity, first_.setup.world->entities.get());
    return in_place("--where", [&] {
        Expression compiled(text, {*first_.columns, names, use_param, first_.shapes.get(), find_entity});
        if (compiled.is_text()) throw Error("expected a condition, found the text " + in_quotes(text));
        return compiled;
    });
}

bool Condition::holds(double value) {
    const Scenario scenario = scenario_at(value);
    warnings_.put_by(scenario.warnings);
    // A param's value is compiled into the expression.
    const auto is_unchanged = [&](std::size_t index) { return scenario.params[index] == first_.params[index]; };
    Evaluator evaluator(std::ranges::all_of(params_used_, is_unchanged) ? expression_
                                                                        : compile_for(scenario, expression_.text()));
    return naming_value(path_, value, [&] {
        MishapWatch watch(scenario);
        std::uint64_t rows_dead = 0;
        Run run(scenario);
        do {
            evaluator.observe(run.frame());
            watch.add(run.frame());
            if (run.frame().health <= 0) ++rows_dead;
        } while (run.advance());
        const bool is_met = evaluator.holds(run.frame());
        if (const std::optional<std::string> warning = evaluator.last_row_warning(run.frame()))
            warnings_.put_by(std::array{"--where: " + *warning});
        const Mishaps mishaps = watch.finish(run.frame());
        // A death at the very end of a run that fails anyway changes nothing.
        constexpr std::uint64_t few_frames = 5;
        if (mishaps.has_died && (is_met || rows_dead > few_frames)) may_hide_a_death_ = true;
        remarks_.add(scenario, mishaps, std::array{Override{path_, to_text(value)}},
                     std::bit_cast<std::uint64_t>(value));
        ++tried_;
        return is_met;
    });
}

void Condition::show_remarks() {
    warnings_.show_those_put_by();
    const std::string total = fmt::format("the {} values tried", tried_.load());
    std::ranges::for_each(remarks_.warnings(total, may_hide_a_death_ && !asks_about_death_), warn_);
}

}  // namespace pmsim
