#include "sweep/runner/row_maker.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "analysis/observer/observer.hpp"
#include "formats/text/files.hpp"
#include "sim/side_by_side.hpp"
#include "sweep/table/sweep_columns.hpp"

namespace pmsim {
namespace {

/// One line, and without the scenario's path, which differs from one machine to the next.
std::string_view error_cell(std::string_view message, const ScenarioSource& source) {
    const std::string prefix = display_name(source.file()) + ": ";
    if (message.starts_with(prefix)) message.remove_prefix(prefix.size());
    return message.substr(0, message.find('\n'));
}

}  // namespace

void RowMaker::add(std::uint64_t number) {
    if (orders_.interrupt_check) orders_.interrupt_check();
    try {
        Combination combination{number, orders_.grid.overrides(number)};
        Scenario scenario = orders_.source.build(combination.overrides);
        if (orders_.traces != nullptr) {
            for (const std::string& warning : scenario.warnings) keep_warning(warning);
            return report(combination, scenario, orders_.traces->record(scenario, number));
        }
        waiting_.push_back(std::move(scenario));
        combinations_.push_back(std::move(combination));
    } catch (const Error& error) {
        play_waiting();
        return report_fault(number, error);
    }
    if (!Convoy::has_room_after(waiting_)) play_waiting();
}

RowMaker::Outcome RowMaker::finish() && {
    play_waiting();
    return std::move(outcome_);
}

void RowMaker::play_waiting() {
    const auto summariser_for = [](const Scenario& scenario) { return Summariser(scenario); };
    const auto results = play_side_by_side(waiting_, summariser_for, orders_.interrupt_check);
    for (std::size_t i = 0; i < results.size(); ++i) {
        for (const std::string& warning : waiting_[i].warnings) keep_warning(warning);
        if (const auto* error = std::get_if<Error>(&results[i])) {
            report_fault(combinations_[i].number, *error);
        } else {
            report(combinations_[i], waiting_[i], std::get<Summary>(results[i]));
        }
    }
    waiting_.clear();
    combinations_.clear();
}

void RowMaker::report(const Combination& combination, const Scenario& scenario, const Summary& summary) {
    const auto& [number, overrides] = combination;
    remarks_.add(scenario, summary.mishaps, overrides, number);
    const std::span<const NamedCell> cells = summary.fields;
    const RowClosing closing{"", orders_.fingerprint, cells.last(closing_count_stems().size())};
    if (orders_.observe) return report_observed(number, scenario, closing);

    for (const std::string& warning : summary.warnings) warn_of_run(warning);
    encoder_.add(orders_.grid, number, cells.first(cells.size() - closing.counts.size()), closing);
    if (!scenario.expectations.empty()) ++(summary.failures.empty() ? outcome_.tally.passed : outcome_.tally.failed);
    if (orders_.check && !summary.failures.empty()) complain(number, summary.failures.front().message);
    ++outcome_.tally.done;
}

void RowMaker::report_observed(std::uint64_t number, const Scenario& scenario, const RowClosing& closing) {
    try {
        const auto warn = [&](const std::string& warning) { warn_of_run(warning); };
        for (const MethodSummary& method : observe(scenario, {.warning = warn}))
            encoder_.add(orders_.grid, number, record_of(method, method_summary_columns()), closing);
        ++outcome_.tally.done;
    } catch (const Error& error) {
        report_fault(number, error);
    }
}

void RowMaker::report_fault(std::uint64_t number, const Error& error) {
    encoder_.add(orders_.grid, number, {}, {error_cell(error.what(), orders_.source), orders_.fingerprint});
    complain(number, error.what());
    ++outcome_.tally.bad;
    ++outcome_.tally.done;
}

void RowMaker::complain(std::uint64_t number, std::string_view message) {
    if (outcome_.complaints.size() < most_complaints)
        outcome_.complaints.push_back(fmt::format("at {}: {}", orders_.grid.label(number), message));
}

void RowMaker::warn_of_run(const std::string& warning) {
    keep_warning(display_name(orders_.source.file()) + ": " + warning);
}

void RowMaker::keep_warning(const std::string& warning) {
    if (std::ranges::count(outcome_.warnings, warning) == 0) outcome_.warnings.push_back(warning);
}

}  // namespace pmsim
