#include "sweep/runner/sweeper.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "analysis/observer/observer.hpp"
#include "analysis/summary/interruptible.hpp"
#include "analysis/summary/side_by_side.hpp"
#include "core/in_place.hpp"
#include "core/text.hpp"
#include "formats/text/files.hpp"
#include "sim/convoy.hpp"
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

/// Turns some combinations into rows, in order. It holds back those that can be played side by side.
class Sweeper::Stint {
public:
    Stint(const Sweeper& sweeper, const TraceFolder* traces, Remarks& remarks, RowEncoder& encoder)
        : sweeper_(sweeper), traces_(traces), remarks_(remarks), encoder_(encoder) {}

    void add(std::uint64_t combination) {
        const InterruptCheck& check = sweeper_.choices_.interrupt_check;
        if (check) check();
        try {
            Scenario scenario = sweeper_.source_.build(sweeper_.grid_.overrides(combination));
            const bool can_wait = traces_ == nullptr && Convoy::suits(scenario);
            if (!can_wait || (!waiting_.empty() && waiting_.front().engine != scenario.engine)) play_waiting();
            if (can_wait) {
                waiting_.push_back(std::move(scenario));
                numbers_.push_back(combination);
                if (waiting_.size() == lane_count) play_waiting();
                return;
            }
            keep_warnings(scenario);
            report(combination, scenario,
                   traces_ != nullptr ? traces_->record(scenario, combination) : summarise(scenario, check));
        } catch (const Error& error) {
            play_waiting();
            report(combination, error);
        }
    }

    Outcome finish() && {
        play_waiting();
        return std::move(outcome_);
    }

private:
    void play_waiting() {
        if (waiting_.empty()) return;
        const auto results = summarise_side_by_side(waiting_, sweeper_.choices_.interrupt_check);
        for (std::size_t i = 0; i < results.size(); ++i) {
            keep_warnings(waiting_[i]);
            try {
                if (const auto* error = std::get_if<Error>(&results[i])) throw *error;
                report(numbers_[i], waiting_[i], std::get<Summary>(results[i]));
            } catch (const Error& error) {
                report(numbers_[i], error);
            }
        }
        waiting_.clear();
        numbers_.clear();
    }

    void report(std::uint64_t combination, const Scenario& scenario, const Summary& summary) {
        const Grid& grid = sweeper_.grid_;
        const auto warn_of_run = [&](const std::string& warning) {
            keep_warning(display_name(sweeper_.source_.file()) + ": " + warning);
        };
        remarks_.add(scenario, summary.mishaps, grid.overrides(combination), combination);
        const std::span<const NamedCell> cells = summary.fields;
        const RowClosing closing{"", sweeper_.fingerprint_, cells.last(closing_count_stems().size())};
        if (sweeper_.choices_.observe) {
            for (const MethodSummary& method : observe(scenario, {.warning = warn_of_run}))
                encoder_.add(grid, combination, record_of(method, method_summary_columns()), closing);
        } else {
            std::ranges::for_each(summary.warnings, warn_of_run);
            encoder_.add(grid, combination, cells.first(cells.size() - closing.counts.size()), closing);
            if (!scenario.expectations.empty())
                ++(summary.failures.empty() ? outcome_.tally.passed : outcome_.tally.failed);
            if (sweeper_.choices_.check && !summary.failures.empty())
                complain(combination, summary.failures.front().message);
        }
        ++outcome_.tally.done;
    }

    void report(std::uint64_t combination, const Error& error) {
        encoder_.add(sweeper_.grid_, combination, {},
                     {error_cell(error.what(), sweeper_.source_), sweeper_.fingerprint_});
        complain(combination, error.what());
        ++outcome_.tally.bad;
        ++outcome_.tally.done;
    }

    void complain(std::uint64_t combination, std::string_view message) {
        if (outcome_.complaints.size() < most_complaints)
            outcome_.complaints.push_back(fmt::format("at {}: {}", sweeper_.grid_.label(combination), message));
    }

    void keep_warning(const std::string& warning) {
        if (std::ranges::count(outcome_.warnings, warning) == 0) outcome_.warnings.push_back(warning);
    }

    void keep_warnings(const Scenario& scenario) {
        for (const std::string& warning : scenario.warnings) keep_warning(warning);
    }

    const Sweeper& sweeper_;
    const TraceFolder* traces_;
    Remarks& remarks_;
    RowEncoder& encoder_;
    std::vector<Scenario> waiting_;
    std::vector<std::uint64_t> numbers_;  ///< Of their combinations.
    Outcome outcome_;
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
    const auto work = [&](std::uint64_t begin, std::uint64_t end) {
        Encoder encoder(layout_, chosen_);
        Stint stint(*this, traces, remarks, encoder);
        for (std::uint64_t i = begin; i < end; ++i) stint.add(choices_.shard.combination(skipped + i));
        Outcome outcome = std::move(stint).finish();
        return [&deliver, rows = encoder.take(), outcome = std::move(outcome)]() mutable { deliver(rows, outcome); };
    };
    work_in_order(count - skipped, workers_, work, best_together(traces));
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
    Stint stint(*this, traces, unsaid, encoder);
    stint.add(combination);
    std::move(stint).finish();
    return encoder.take();
}

/// How many combinations a thread should be given at once.
std::uint64_t Sweeper::best_together(const TraceFolder* traces) const {
    try {
        return traces == nullptr && Convoy::suits(source_.build(grid_.overrides(1))) ? lane_count : 1;
    } catch (const Error&) {
        return 1;
    }
}

std::string bad_combinations_line(const SweepTally& tally) {
    return fmt::format("bad input in {} of {} combinations; see the error column", tally.bad, tally.done);
}

}  // namespace pmsim
