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
#include "sim/named_place.hpp"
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

Scenario scenario_at(const ScenarioSource& source, const std::string& path, double value) {
    return naming_value(path, value, [&] { return source.build(std::array{Override{path, to_text(value)}}); });
}

Condition::Condition(const ScenarioSource& source, std::string path, double first_value, const std::string& text,
                     const MessageSink& warn)
    : source_(source),
      path_(std::move(path)),
      first_(scenario_at(source, path_, first_value)),
      expression_(compile_first(text)),
      asks_about_death_(mentions(text, "death") || mentions(text, "health")),
      warn_(warn),
      warnings_(warn),
      remarks_(source) {
    warnings_.show(first_.warnings);
}

Expression Condition::compile_first(const std::string& text) {
    const std::vector<std::string_view> names = names_of(first_.params);
    const auto use_param = [&](std::size_t index) {
        params_used_.push_back(index);
        return first_.params[index].value;
    };
    const auto find_entity = std::bind_front(find_asked_entity, first_.setup.world->entities.get());
    const auto place = [&](std::string_view name) { return find_place(first_.setup.world, *first_.engine, name); };
    return in_place("--where", [&] {
        Expression compiled(text, {*first_.columns, names, use_param, first_.shapes.get(), find_entity, place});
        if (compiled.is_text()) throw Error("expected a condition, found the text " + in_quotes(text));
        return compiled;
    });
}

bool Condition::holds(double value) {
    Scenario scenario = scenario_at(source_, path_, value);
    scenario.wants_details |= expression_.needs_details();
    warnings_.put_by(scenario.warnings);
    // A param's value, and the place that `inside` names, are compiled into the expression.
    const auto is_unchanged = [&](std::size_t index) { return scenario.params[index] == first_.params[index]; };
    const bool may_have_moved = expression_.needs_details() && scenario.setup.world != first_.setup.world;
    Evaluator evaluator(std::ranges::all_of(params_used_, is_unchanged) && !may_have_moved
                            ? expression_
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
