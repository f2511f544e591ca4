#include "sweep/runner/sweeper.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "analysis/observer/observer.hpp"
#include "core/in_place.hpp"
#include "sim/convoy.hpp"
#include "sweep/runner/survey.hpp"
#include "sweep/table/fingerprint.hpp"
#include "sweep/table/sweep_columns.hpp"
#include "sweep/threads/in_order.hpp"

namespace pmsim {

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
    const auto deliver = [&](auto& rows, const RowMaker::Outcome& outcome) {
        warnings.show(outcome.warnings);
        for (const std::string& complaint : outcome.complaints) {
            if (complaints++ < RowMaker::most_complaints) listener.complain(complaint);
        }
        sink(rows);
        tally = {tally.done + outcome.tally.done, tally.bad + outcome.tally.bad, tally.failed + outcome.tally.failed,
                 tally.passed + outcome.tally.passed};
        listener.progress(tally.done);
    };
    const auto work = [&](std::uint64_t begin, std::uint64_t end) {
        Encoder encoder(layout_, chosen_);
        RowMaker maker(orders(traces), remarks, encoder);
        for (std::uint64_t i = begin; i < end; ++i) maker.add(choices_.shard.combination(skipped + i));
        RowMaker::Outcome outcome = std::move(maker).finish();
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
    RowMaker maker(orders(traces), unsaid, encoder);
    maker.add(combination);
    std::move(maker).finish();
    return encoder.take();
}

RowMaker::Orders Sweeper::orders(const TraceFolder* traces) const {
    return {source_, grid_, fingerprint_, traces, choices_.observe, choices_.check, choices_.interrupt_check};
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
