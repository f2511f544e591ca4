#include "pmsim/analysis/summary.hpp"

#include <algorithm>
#include <bit>

#include "pmsim/sim/run.hpp"

#include "analysis/summary/interruptible.hpp"
#include "math/arithmetic.hpp"
#include "scenario/field_names.hpp"

namespace pmsim {

bool is_name_of_stem(std::string_view name, std::string_view stem) {
    return name.starts_with(stem) && name.find_first_not_of('_', stem.size()) == std::string_view::npos;
}

std::string name_beside(std::span<const std::string> taken, std::string_view stem) {
    std::string name(stem);
    for (const std::string& other : taken) {
        if (is_name_of_stem(other, stem) && other.size() >= name.size()) name = other + '_';
    }
    return name;
}

Summariser::Summariser(const Scenario& scenario)
    : watch_(scenario), checks_(scenario.expectations.begin(), scenario.expectations.end()) {
    for (const Measure& measure : scenario.measures) measures_.emplace_back(measure.name, measure.expression);
}

[[gnu::flatten]] void Summariser::add(const Frame& row) {
    const Vec3d velocity = widen(row.velocity);
    max_speed_squared_ = std::max(max_speed_squared_, velocity.x * velocity.x + velocity.y * velocity.y);
    for (std::uint32_t bits = row.events.bits(); bits != 0; bits &= bits - 1) ++event_counts_[std::countr_zero(bits)];
    hash_.add(row);
    watch_.add(row);
    if (!measures_.empty() || !checks_.empty()) observe_questions(row);
}

[[gnu::noinline]] void Summariser::observe_questions(const Frame& row) {
    for (auto& [name, evaluator] : measures_) evaluator.observe(row);
    for (ExpectationCheck& check : checks_) check.observe(row);
}

Summary Summariser::finish(const Frame& last_row) {
    Summary summary;
    const std::vector<std::string>& names = summary_field_names();
    summary.fields.reserve(names.size() + measures_.size() + 1 + closing_count_stems().size());
    const auto add_next = [&](auto value) {
        summary.fields.push_back({names[summary.fields.size()], std::move(value)});
    };
    add_next(last_row.number);
    add_next(last_row.time);
    for (const Vec3& vector : {last_row.origin, last_row.velocity}) {
        for (const float part : {vector.x, vector.y, vector.z}) add_next(part);
    }
    add_next(speed(last_row));
    add_next(last_row.health);
    add_next(narrow(std::sqrt(max_speed_squared_)));
    for (const EventInfo& event : event_table) {
        if (!is_map_event(event.event)) add_next(event_counts_[static_cast<std::size_t>(event.event)]);
    }
    add_next(hash_.digest());

    const auto keep_warning = [&](std::optional<std::string> warning) {
        if (warning) summary.warnings.push_back(std::move(*warning));
    };
    std::vector<std::string> measured;
    for (auto& [name, evaluator] : measures_) {
        summary.fields.push_back({name, evaluator.cell(last_row)});
        measured.push_back(name);
        keep_warning(evaluator.last_row_warning(last_row));
    }
    for (ExpectationCheck& check : checks_) {
        if (std::optional<Failure> failure = check.failure(last_row)) summary.failures.push_back(std::move(*failure));
        keep_warning(check.warning(last_row));
    }
    if (!checks_.empty()) summary.fields.push_back({"passed", std::uint64_t{summary.failures.empty() ? 1U : 0U}});
    summary.mishaps = watch_.finish(last_row);
    auto stem = closing_count_stems().begin();
    const auto add_closing = [&](std::uint64_t count) {
        summary.fields.push_back({name_beside(measured, *stem++), count});
    };
    add_closing(summary.mishaps.timeouts);
    for (const EventInfo& event : event_table) {
        if (is_map_event(event.event)) add_closing(event_counts_[static_cast<std::size_t>(event.event)]);
    }
    return summary;
}

Summary summarise(const Scenario& scenario) { return summarise(scenario, {}); }

Summary summarise(const Scenario& scenario, const InterruptCheck& check) {
    Summariser summariser(scenario);
    Run run(scenario);
    do {
        summariser.add(run.frame());
        check_now_and_then(check, run.frame().number);
    } while (run.advance());
    return summariser.finish(run.frame());
}

}  // namespace pmsim
