#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "core/interrupt_check.hpp"
#include "sweep/remarks/remarks.hpp"
#include "sweep/remarks/warning_budget.hpp"
#include "sweep/runner/resume.hpp"
#include "sweep/runner/row_maker.hpp"
#include "sweep/runner/trace_folder.hpp"
#include "sweep/table/sweep_table.hpp"

namespace pmsim {

/// Runs a grid's combinations and turns them into rows.
class Sweeper {
public:
    struct Choices {
        Shard shard;
        Format format = Format::csv;
        std::uint64_t jobs = 0;
        bool observe = false;  ///< The rows are the observer's summaries, not the run's.
        bool check = false;    ///< Failed expectations are reported.
        std::string columns;   ///< The only ones to write, as a list; empty for all.
        InterruptCheck interrupt_check;
    };

    /// Hears of the work as it is written, one call at a time.
    struct Listener {
        MessageSink warn;
        MessageSink complain;  ///< Of the first few combinations that are bad input or fail.
        std::function<void(std::uint64_t done)> progress;
    };

    /// Starts the threads.
    Sweeper(const ScenarioSource& source, const Grid& grid, const Choices& choices);

    [[nodiscard]] const TableLayout& layout() const { return layout_; }
    [[nodiscard]] TableLayout written_layout() const { return narrowed_layout(layout_, chosen_); }
    [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }

    /// Throws an `Error` if another sweep wrote the file.
    [[nodiscard]] ResumePoint resume_point(const std::string& file);

    /// Writes any traces that are missing of the shard's first `count` combinations.
    void restore_traces(const TraceFolder& traces, std::uint64_t count);

    /// Writes the shard's combinations that `tally` has not counted yet, and returns it brought up to date.
    SweepTally write_rest(LineWriter& writer, SweepTally tally, const TraceFolder* traces, const Listener& listener);

    /// Hands all the shard's rows to `sink` as cells, some whole rows at a time.
    SweepTally hand_over_all(const std::function<void(std::span<Cell>)>& sink, const Listener& listener);

private:
    template <class Encoder, class Sink>
    SweepTally run_rest(const Sink& sink, SweepTally tally, const TraceFolder* traces, const Listener& listener);
    [[nodiscard]] RowMaker::Orders orders(const TraceFolder* traces) const;
    [[nodiscard]] std::uint64_t best_together(const TraceFolder* traces) const;
    [[nodiscard]] std::string lines_of(std::uint64_t combination, const TraceFolder* traces) const;

    const ScenarioSource& source_;
    const Grid& grid_;
    Choices choices_;
    TableLayout layout_;
    std::vector<std::size_t> chosen_;
    std::string fingerprint_;
    Workers workers_;
};

/// For a sweep that had some.
std::string bad_combinations_line(const SweepTally& tally);

}  // namespace pmsim
