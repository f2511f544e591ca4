#include "cli/sweep/sweeper.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "pmsim/analysis/in_order.hpp"
#include "pmsim/analysis/observer.hpp"
#include "pmsim/core/error.hpp"
#include "pmsim/core/text.hpp"
#include "pmsim/formats/files.hpp"

#include "cli/messages.hpp"
#include "cli/sweep/survey.hpp"
#include "cli/sweep/warning_budget.hpp"
#include "cli/vary_options.hpp"

namespace pmsim::cli {
namespace {

/// The rest can be read in the table.
constexpr std::size_t most_complaints = 5;

/// One line, and without the scenario's path, which differs from one machine to the next.
std::string_view error_cell(std::string_view message, const ScenarioSource& source) {
    const std::string prefix = display_name(source.file()) + ": ";
    if (message.starts_with(prefix)) message.remove_prefix(prefix.size());
    return message.substr(0, message.find('\n'));
}

std::vector<std::string> observer_fields() {
    const std::vector<std::string_view> names = names_of(method_summary_columns());
    return {names.begin(), names.end()};
}

}  // namespace

/// What some combinations in a row came to.
struct Sweeper::Batch {
    std::string lines;
    SweepTally tally;
    std::vector<std::string> warnings;
    std::vector<std::string> complaints;
};

Sweeper::Sweeper(const ScenarioSource& source, const Grid& grid, const Choices& choices)
    : source_(source),
      grid_(grid),
      choices_(choices),
      layout_(sweep_layout(grid, choices.observe ? observer_fields() : survey_fields(source, grid), choices.format)) {}

ResumePoint Sweeper::resume_point(const std::string& file) const {
    const auto lines_of = [&](std::uint64_t combination) {
        LineEncoder encoder(layout_);
        Batch unused;
        run_combination(combination, std::nullopt, encoder, unused);
        return encoder.take();
    };
    return find_resume_point(file, {grid_, choices_.shard, layout_, lines_of, choices_.jobs});
}

SweepTally Sweeper::write_rest(LineWriter& writer, SweepTally tally, const std::optional<TraceFolder>& traces) const {
    const std::uint64_t count = choices_.shard.size(grid_.size());
    const std::uint64_t skipped = tally.done;
    Progress progress("combinations", count);
    WarningBudget warnings;
    std::size_t complaints = 0;
    const auto deliver = [&](const Batch& batch) {
        warnings.show(batch.warnings);
        for (const std::string& complaint : batch.complaints) {
            if (complaints++ < most_complaints) report(complaint);
        }
        writer.write(batch.lines);
        tally = {tally.done + batch.tally.done, tally.bad + batch.tally.bad, tally.failed + batch.tally.failed};
        progress.update(tally.done);
    };
    work_in_order(count - skipped, choices_.jobs, [&](std::uint64_t begin, std::uint64_t end) {
        LineEncoder encoder(layout_);
        Batch batch;
        for (std::uint64_t i = begin; i < end; ++i)
            run_combination(choices_.shard.combination(skipped + i), traces, encoder, batch);
        batch.lines = encoder.take();
        return [&deliver, batch = std::move(batch)] { deliver(batch); };
    });
    return tally;
}

void Sweeper::run_combination(std::uint64_t combination, const std::optional<TraceFolder>& traces, LineEncoder& encoder,
                              Batch& batch) const {
    const auto complain = [&](std::string_view message) {
        if (batch.complaints.size() < most_complaints)
            batch.complaints.push_back(fmt::format("at {}: {}", grid_.label(combination), message));
    };
    ++batch.tally.done;
    try {
        const Scenario scenario = source_.build(overrides_for(grid_, combination));
        for (const std::string& warning : scenario.warnings) {
            if (std::ranges::count(batch.warnings, warning) == 0) batch.warnings.push_back(warning);
        }
        if (choices_.observe) {
            if (traces) traces->record(scenario, combination);
            for (const MethodSummary& method : observe(scenario))
                encoder.add(grid_, combination, record_of(method, method_summary_columns()), "");
            return;
        }
        const Summary summary = traces ? traces->record(scenario, combination) : summarise(scenario);
        encoder.add(grid_, combination, summary.fields, "");
        if (summary.failures.empty()) return;
        ++batch.tally.failed;
        if (choices_.check) complain(summary.failures.front().message);
    } catch (const Error& error) {
        encoder.add(grid_, combination, {}, error_cell(error.what(), source_));
        ++batch.tally.bad;
        complain(error.what());
    }
}

}  // namespace pmsim::cli
