#include "view/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "analysis/diff/diff_report.hpp"
#include "analysis/diff/timed_rows.hpp"
#include "analysis/diff/trace_source.hpp"
#include "core/text.hpp"

namespace pmsim::view {
namespace {

using RunPair = std::array<const ViewInput*, 2>;

constexpr double never = std::numeric_limits<double>::infinity();

/// Where on the axis the latest two rows of a trace lie.
struct Progress {
    double latest = empty_cell;
    double before = empty_cell;

    [[nodiscard]] double step() const { return latest - before; }
};

TraceSource watched_trace(const ViewInput& input, const std::string& axis, Progress& progress) {
    const auto* scenario = std::get_if<Scenario>(&input.content);
    TraceSource trace =
        trace_from(TableReader(scenario != nullptr ? trace_bytes(*scenario) : input.reread(), input.label));
    trace.next = [next = std::move(trace.next), column = diff::index_of(trace, axis), count = 0.0,
                  &progress]() mutable {
        const TextRow* row = next();
        if (row != nullptr)
            progress = {column ? row->number<double>(*column).value_or(empty_cell) : count++, progress.latest};
        return row;
    };
    return trace;
}

/// One comparison of two runs, which ends at their first difference.
class Finding {
public:
    /// `way` starts its text.
    Finding(const RunPair& runs, const std::string& axis, DiffRules rules, std::string_view way = "")
        : way_(way), is_by_time_(rules.align == DiffRules::Align::time) {
        rules.stops_at_first = true;
        const TraceSource first = watched_trace(*runs[0], axis, progress_[0]);
        diff_ = compare_traces(first, watched_trace(*runs[1], axis, progress_[1]), rules);
    }

    [[nodiscard]] bool differs() const { return diff_.first.has_value(); }

    // The rest but `text` are for one that differs.
    [[nodiscard]] double place() const { return parse_number(row().place).value(); }

    [[nodiscard]] bool is_in_time() const {
        const auto is_time = [&](std::size_t column) { return diff_.columns[column].name == "time"; };
        return std::ranges::any_of(diff_.first->columns, is_time);
    }
    [[nodiscard]] bool is_only_in_time() const { return is_in_time() && diff_.first->columns.size() == 1; }
    [[nodiscard]] bool is_late_start() const { return diff_.first->columns.empty() && diff_.first->index == 0; }

    [[nodiscard]] bool shows_two_rates() const {
        return is_in_time() && std::abs(progress_[0].step() - progress_[1].step()) > diff::time_slack;
    }

    [[nodiscard]] bool is_first_coarser() const { return progress_[0].step() > progress_[1].step(); }

    /// Of each run's row. It is NaN for a row that the run lacks.
    [[nodiscard]] std::array<double, 2> moments() const {
        if (is_by_time_) return {place(), place()};
        const auto of = [&](std::size_t side) { return row().lines[side] != 0 ? progress_[side].latest : empty_cell; };
        return {of(0), of(1)};
    }

    /// Where both runs have come to that frame, if they keep pace.
    [[nodiscard]] double moment() const {
        const auto [first, second] = moments();
        return shows_two_rates() ? first : std::fmax(first, second);
    }

    /// On the first run's clock.
    [[nodiscard]] double agrees_until() const { return differs() ? std::fmin(moments()[0], moment()) : never; }

    [[nodiscard]] std::string text() const {
        std::string whole = std::string(way_) + verdict(diff_) + evidence_in_brief();
        if (way_.empty()) whole.front() += 'A' - 'a';
        return whole;
    }

private:
    [[nodiscard]] const TraceDiff::Row& row() const { return diff_.first->rows[diff_.first->index]; }

    [[nodiscard]] std::string evidence_in_brief() const {
        if (!differs()) return ".";
        const auto& names = diff_.names;
        const std::vector<std::size_t>& columns = diff_.first->columns;
        if (columns.empty()) return fmt::format(" and {} has", names[row().lines[0] == 0 ? 1 : 0]);
        // One of the values may lie between two rows, and so be in neither file.
        if (is_by_time_) return fmt::format(", between {} and {}", names[0], names[1]);
        const auto quoted = [&](std::size_t side) {
            const std::string& cell = row().cells[side][columns.front()];
            return parse_number(cell) ? cell : in_quotes(cell);
        };
        return fmt::format(": {} is {} in {} and {} in {}", diff_.columns[columns.front()].name, quoted(0), names[0],
                           quoted(1), names[1]);
    }

    std::string_view way_;
    bool is_by_time_;
    std::array<Progress, 2> progress_;
    TraceDiff diff_;
};

std::optional<Finding> at_equal_times(const RunPair& coarser_first, const std::string& axis) {
    try {
        return Finding(coarser_first, axis, {.align = DiffRules::Align::time}, "At equal times, ");
    } catch (const Error&) {
        return std::nullopt;  // A clock is missing, or does not rise.
    }
}

/// A difference in the clocks would hide any in the movement, so this looks past it. If only the clocks differ, either
/// one is inexact or the rates differ, and the pairing under which the runs agree for longer tells which.
std::optional<Finding> past_the_clocks(const Finding& first, const RunPair& runs, const std::string& axis) {
    if (!first.differs() || !(first.is_in_time() || first.is_late_start())) return std::nullopt;
    std::optional<Finding> by_time = at_equal_times(first.is_first_coarser() ? runs : RunPair{runs[1], runs[0]}, axis);
    if (!first.is_only_in_time()) return by_time;
    Finding by_frame(runs, axis, {.column_tolerances = {{"time", never}}}, "Apart from time, ");
    if (!by_time) return by_frame;
    const double lead = by_time->agrees_until() - by_frame.agrees_until();
    return lead > 0 || (lead == 0 && first.shows_two_rates()) ? by_time : by_frame;
}

struct PairFindings {
    std::size_t run;
    Finding first;
    std::optional<Finding> second;

    [[nodiscard]] const Finding& of_movement() const { return second ? *second : first; }
};

void add_difference(const Finding& finding, std::size_t run, Comparison& comparison) {
    comparison.differences.push_back({finding.text(), finding.moment(), run, finding.moments()});
    std::ranges::copy_if(finding.moments(), std::back_inserter(comparison.moments),
                         [](double moment) { return !std::isnan(moment); });
}

}  // namespace

Comparison compare_runs(std::span<const ViewInput* const> runs, const std::string& axis) {
    Comparison comparison;
    std::vector<PairFindings> pairs;
    for (std::size_t run = 1; run < runs.size(); ++run) {
        const RunPair pair{runs.front(), runs[run]};
        try {
            pairs.push_back({run, Finding(pair, axis, {})});
            pairs.back().second = past_the_clocks(pairs.back().first, pair, axis);
        } catch (const Error& refusal) {
            // They can still be drawn. If one is damaged, drawing it says so.
            comparison.notes.push_back(fmt::format("Not compared: {}.", refusal.what()));
        }
    }
    if (pairs.empty()) return comparison;

    const PairFindings& earliest = *std::ranges::min_element(
        pairs, {}, [&](const PairFindings& pair) { return pair.first.differs() ? pair.first.place() : never; });
    if (!earliest.first.differs()) {
        const bool are_all_compared = comparison.notes.empty();
        comparison.notes.push_back(runs.size() == 2
                                       ? earliest.first.text()
                                       : fmt::format("The {}runs agree with {} in the columns that they share.",
                                                     are_all_compared ? "" : "rest of the ", runs.front()->label));
        return comparison;
    }
    add_difference(earliest.first, earliest.run, comparison);
    if (!earliest.second) return comparison;
    const PairFindings& next = *std::ranges::min_element(pairs, {}, [&](const PairFindings& pair) {
        return pair.of_movement().differs() ? pair.of_movement().moment() : never;
    });
    if (next.of_movement().differs()) {
        add_difference(next.of_movement(), next.run, comparison);
    } else {
        comparison.notes.push_back(earliest.second->text());
    }
    return comparison;
}

}  // namespace pmsim::view
