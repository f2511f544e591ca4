#include "sweep/runner/sweeper.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "analysis/observer/observer.hpp"
#include "analysis/summary/interruptible.hpp"
#include "core/in_place.hpp"
#include "core/text.hpp"
#include "formats/text/files.hpp"
#include "sweep/runner/survey.hpp"
#include "sweep/table/fingerprint.hpp"
#include "sweep/table/sweep_columns.hpp"
#include "sweep/threads/in_order.hpp"

namespace pmsim {
namespace {

/// The rest can be read in the table.
constexpr std::size_t most_complaints = 5;

/// One line, and without the scenario's path, which differs from one machine to the next.
std::string_view error_cell(std::string_view message, const ScenarioSource& source) {
    const std::string prefix = display_name(source.file()) + ": ";
    if (message.starts_with(prefix)) message.remove_prefix(prefix.size());
    return message.substr(0, message.find('\n'));
}

}  // namespace

/// What some combinations in a row came to.
struct Sweeper::Outcome {
    SweepTally tally;
    std::vector<std::string> warnings;
    std::vector<std::string> complaints;
};

Sweeper::Sweeper(const ScenarioSource& source, const Grid& grid, const Choices& choices)
    : source_(source),
      grid_(grid),
      choices_(choices),
      layout_(sweep_layout(grid, choices.observe ? observer_fields() : survey_fields(source, grid), choices.format)),
      chosen_(choices.columns.empty()
                  ? std::vector<std::size_t>()
                  : in_place("--columns", [&] { return chosen_positions(layout_, choices.columns); })),
      fingerprint_(sweep_fingerprint(source, grid, choices.observe)),
      workers_(choices.jobs, choices.shard.size(grid.size())) {}

ResumePoint Sweeper::resume_point(const std::string& file) {
    const auto lines = [&](std::uint64_t combination) { return lines_of(combination, nullptr); };
    return find_resume_point(file, {grid_, choices_.shard, layout_, fingerprint_, lines, workers_});
}

void Sweeper::restore_traces(const TraceFolder& traces, std::uint64_t count) {
    work_in_order(count, workers_, [&](std::uint64_t begin, std::uint64_t end) {
        for (std::uint64_t i = begin; i < end; ++i) {
            const std::uint64_t combination = choices_.shard.combination(i);
            if (!traces.has(combination)) static_cast<void>(lines_of(combination, &traces));
        }
        return [] {};
    });
}

template <class Encoder, class Sink>
SweepTally Sweeper::run_rest(const Sink& sink, SweepTally tally, const TraceFolder* traces, const Listener& listener) {
    const std::uint64_t count = choices_.shard.size(grid_.size());
    const std::uint64_t skipped = tally.done;
    WarningBudget warnings(listener.warn);
    Remarks remarks(source_);
    std::size_t complaints = 0;
    const auto deliver = [&](auto& rows, const Outcome& outcome) {
        warnings.show(outcome.warnings);
        for (const std::string& complaint : outcome.complaints) {
            if (complaints++ < most_complaints) listener.complain(complaint);
        }
        sink(rows);
        tally = {tally.done + outcome.tally.done, tally.bad + outcome.tally.bad, tally.failed + outcome.tally.failed,
                 tally.passed + outcome.tally.passed};
        listener.progress(tally.done);
    };
    work_in_order(count - skipped, workers_, [&](std::uint64_t begin, std::uint64_t end) {
        Encoder encoder(layout_, chosen_);
        Outcome outcome;
        for (std::uint64_t i = begin; i < end; ++i)
            run_combination(choices_.shard.combination(skipped + i), traces, remarks, encoder, outcome);
        return [&deliver, rows = encoder.take(), outcome = std::move(outcome)]() mutable { deliver(rows, outcome); };
    });
    const std::string total = fmt::format("{} {}combinations", count - skipped, skipped > 0 ? "remaining " : "");
    std::ranges::for_each(remarks.warnings(total), listener.warn);
    return tally;
}

SweepTally Sweeper::write_rest(LineWriter& writer, SweepTally tally, const TraceFolder* traces,
                               const Listener& listener) {
    return run_rest<LineEncoder>([&](std::string_view lines) { writer.write(lines); }, tally, traces, listener);
}

SweepTally Sweeper::hand_over_all(const std::function<void(std::span<Cell>)>& sink, const Listener& listener) {
    return run_rest<CellEncoder>(sink, {}, nullptr, listener);
}

std::string Sweeper::lines_of(std::uint64_t combination, const TraceFolder* traces) const {
    LineEncoder encoder(layout_, chosen_);
    Remarks unsaid(source_);
    Outcome unused;
    run_combination(combination, traces, unsaid, encoder, unused);
    return encoder.take();
}

void Sweeper::run_combination(std::uint64_t combination, const TraceFolder* traces, Remarks& remarks,
                              RowEncoder& encoder, Outcome& outcome) const {
    const auto complain = [&](std::string_view message) {
        if (outcome.complaints.size() < most_complaints)
            outcome.complaints.push_back(fmt::format("at {}: {}", grid_.label(combination), message));
    };
    const auto keep_warning = [&](const std::string& warning) {
        if (std::ranges::count(outcome.warnings, warning) == 0) outcome.warnings.push_back(warning);
    };
    const auto warn_of_run = [&](const std::string& warning) {
        keep_warning(display_name(source_.file()) + ": " + warning);
    };
    if (choices_.interrupt_check) choices_.interrupt_check();
    ++outcome.tally.done;
    try {
        const std::vector<Override> overrides = grid_.overrides(combination);
        const Scenario scenario = source_.build(overrides);
        std::ranges::for_each(scenario.warnings, keep_warning);
        const Summary summary =
            traces != nullptr ? traces->record(scenario, combination) : summarise(scenario, choices_.interrupt_check);
        remarks.add(scenario, summary.mishaps, overrides, combination);
        const std::span<const NamedCell> cells = summary.fields;
        const RowClosing closing{"", fingerprint_, cells.last(closing_count_stems().size())};
        if (choices_.observe) {
            for (const MethodSummary& method : observe(scenario, {.warning = warn_of_run}))
                encoder.add(grid_, combination, record_of(method, method_summary_columns()), closing);
            return;
        }
        std::ranges::for_each(summary.warnings, warn_of_run);
        encoder.add(grid_, combination, cells.first(cells.size() - closing.counts.size()), closing);
        if (!scenario.expectations.empty()) ++(summary.failures.empty() ? outcome.tally.passed : outcome.tally.failed);
        if (choices_.check && !summary.failures.empty()) complain(summary.failures.front().message);
    } catch (const Error& error) {
        encoder.add(grid_, combination, {}, {error_cell(error.what(), source_), fingerprint_});
        ++outcome.tally.bad;
        complain(error.what());
    }
}

std::string bad_combinations_line(const SweepTally& tally) {
    return fmt::format("bad input in {} of {} combinations; see the error column", tally.bad, tally.done);
}

}  // namespace pmsim
