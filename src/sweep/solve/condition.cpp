#include "sweep/solve/condition.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/in_place.hpp"
#include "core/lexical.hpp"
#include "core/text.hpp"
#include "sim/asked_entity.hpp"
#include "sim/named_place.hpp"
#include "sim/side_by_side.hpp"
#include "world/world.hpp"

namespace pmsim {
namespace {

Error naming_value(const std::string& path, double value, const Error& error) {
    return Error(fmt::format("at {}={}: {}", path, to_text(value), error.what()));
}

}  // namespace

struct Condition::Finding {
    bool is_met = false;
    bool may_hide_a_death = false;
    Mishaps mishaps;
    std::optional<std::string> warning;
};

class Condition::Watcher {
public:
    Watcher(const Scenario& scenario, const Expression& expression) : evaluator_(expression), mishaps_(scenario) {}

    void add(const Frame& row) {
        evaluator_.observe(row);
        mishaps_.add(row);
        if (row.health <= 0) ++rows_dead_;
    }

    Finding finish(const Frame& last_row) {
        const bool is_met = evaluator_.holds(last_row);
        Mishaps mishaps = mishaps_.finish(last_row);
        // A death at the very end of a run that fails anyway changes nothing.
        constexpr std::uint64_t few_frames = 5;
        const bool may_hide_a_death = mishaps.has_died && (is_met || rows_dead_ > few_frames);
        return {is_met, may_hide_a_death, std::move(mishaps), evaluator_.last_row_warning(last_row)};
    }

private:
    Evaluator evaluator_;
    MishapWatch mishaps_;
    std::uint64_t rows_dead_ = 0;
};

Scenario scenario_at(const ScenarioSource& source, const std::string& path, double value) {
    try {
        return source.build(std::array{Override{path, to_text(value)}});
    } catch (const Error& error) {
        throw naming_value(path, value, error);
    }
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

Question Condition::question() {
    const bool suits_convoy = Convoy::suits(first_) && !expression_.needs_details();
    return {[this](std::span<const double> values) { return holds_at(values); }, suits_convoy ? lane_count : 1};
}

std::vector<bool> Condition::holds_at(std::span<const double> values) {
    std::vector<bool> answers;
    std::vector<Scenario> waiting;
    const auto play_waiting = [&] {
        const auto results = play_side_by_side(waiting, [&](const Scenario& played) { return watcher_for(played); });
        for (std::size_t i = 0; i < results.size(); ++i) {
            const double value = values[answers.size()];
            if (const auto* error = std::get_if<Error>(&results[i])) throw naming_value(path_, value, *error);
            take_note(value, waiting[i], std::get<Finding>(results[i]));
            answers.push_back(std::get<Finding>(results[i]).is_met);
        }
        waiting.clear();
    };
    for (const double value : values) {
        try {
            waiting.push_back(scenario_at(source_, path_, value));
        } catch (const Error&) {
            // One of those before it may fail too, and comes first.
            play_waiting();
            throw;
        }
        waiting.back().wants_details |= expression_.needs_details();
        if (!Convoy::has_room_after(waiting)) play_waiting();
    }
    play_waiting();
    return answers;
}

Condition::Watcher Condition::watcher_for(const Scenario& scenario) const {
    // A param's value, and the place that `inside` names, are compiled into the expression.
    const auto is_unchanged = [&](std::size_t index) { return scenario.params[index] == first_.params[index]; };
    const bool may_have_moved = expression_.needs_details() && scenario.setup.world != first_.setup.world;
    if (std::ranges::all_of(params_used_, is_unchanged) && !may_have_moved) return {scenario, expression_};
    return {scenario, compile_for(scenario, expression_.text())};
}

void Condition::take_note(double value, const Scenario& scenario, const Finding& finding) {
    warnings_.put_by(scenario.warnings);
    if (finding.warning) warnings_.put_by(std::array{"--where: " + *finding.warning});
    if (finding.may_hide_a_death) may_hide_a_death_ = true;
    remarks_.add(scenario, finding.mishaps, std::array{Override{path_, to_text(value)}},
                 std::bit_cast<std::uint64_t>(value));
    ++tried_;
}

void Condition::show_remarks() {
    warnings_.show_those_put_by();
    const std::string total = fmt::format("the {} values tried", tried_.load());
    std::ranges::for_each(remarks_.warnings(total, may_hide_a_death_ && !asks_about_death_), warn_);
}

}  // namespace pmsim
