#include "sweep/runner/resume.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "formats/table/table_reader.hpp"
#include "formats/text/files.hpp"
#include "formats/text/json.hpp"
#include "sweep/table/spool.hpp"
#include "sweep/table/sweep_table.hpp"
#include "sweep/table/varied_value.hpp"
#include "sweep/threads/in_order.hpp"

namespace pmsim {
namespace {

/// Up to the last line end that is not within a quoted CSV cell.
std::uint64_t size_of_whole_rows(const std::filesystem::path& file, Format format) {
    std::uint64_t seen = 0;
    std::uint64_t whole = 0;
    bool quoted = false;
    for_each_block(open_bytes(file), [&](std::string_view block) {
        for (const char byte : block) {
            ++seen;
            if (byte == '"' && format == Format::csv) quoted = !quoted;
            if (byte == '\n' && !quoted) whole = seen;
        }
    });
    return whole;
}

TableLayout with_first_columns(TableLayout layout, std::size_t count) {
    layout.columns.resize(count);
    return layout;
}

/// Release 1.0.0 did not guard a value's own apostrophe, so it is lost in reading.
std::string bare_label(const TableReader& reader, std::size_t column) {
    std::string label = varied_label(read_varied(reader, column));
    return label.erase(0, label.find_first_not_of('\''));
}

class ResumeScan {
public:
    ResumeScan(const std::filesystem::path& file, const SweepToResume& sweep)
        : file_(file),
          sweep_(sweep),
          count_(sweep.shard.size(sweep.grid.size())),
          error_at_(sweep.layout.columns.size() - closing_columns(sweep.layout)),
          unmarked_(
              with_first_columns(sweep.layout, sweep.layout.columns.size() - columns_since_release_1(sweep.layout))),
          values_(with_first_columns(sweep.layout, sweep.grid.axes().size())) {}

    ResumePoint run() {
        const std::uint64_t size = size_of_whole_rows(file_, sweep_.layout.format);
        if (size <= check_start()) return {};
        TableReader reader = read_first(size);
        is_marked_ = reader.columns() == sweep_.layout.columns;
        if (reader.layout().format != sweep_.layout.format || (!is_marked_ && reader.columns() != unmarked_.columns))
            refuse(other_columns);
        if (error_at_ > 0 && reader.columns()[error_at_ - 1] == "passed") passed_at_ = error_at_ - 1;
        while (reader.next()) take_row(reader);
        if (samples_.empty()) refuse("it holds text that is not a row");
        return is_marked_ ? run_samples_again(size) : run_all_again(read_first(size));
    }

private:
    static constexpr std::string_view other_columns = "its columns or its format differ";

    struct Sample {
        std::uint64_t position = 0;
        std::string lines;
    };

    [[noreturn]] void refuse(std::string_view reason) const {
        throw Error(fmt::format("{}: cannot resume it, as it is from another sweep: {}", display_name(file_), reason));
    }

    [[nodiscard]] TableReader read_first(std::uint64_t size) const {
        return {first_bytes(file_, size), display_name(file_)};
    }

    /// Returns the size of the header.
    [[nodiscard]] std::size_t check_start() const {
        for (const TableLayout* layout : {&sweep_.layout, &unmarked_}) {
            const std::string header = header_text(*layout);
            // JSON Lines has no header to be known by.
            const std::string expected = header.empty() ? "{" + json_string(layout->columns.front()) + ": " : header;
            if (expected.starts_with(start_of(open_bytes(file_), expected.size()))) return header.size();
        }
        refuse(other_columns);
    }

    void take_row(const TableReader& reader) {
        const std::string_view number = reader.text(error_at_ + 1);
        const bool goes_on = tally_.done > 0 && number == std::to_string(sweep_.shard.combination(tally_.done - 1)) &&
                             has_row_per_method(sweep_.layout);
        if (goes_on) {
            check_next_method(reader);
        } else {
            check_next_combination(reader, number, reader.text(error_at_ + 2));
            // The samples are the first, the last, and those at each power of two between.
            if (!samples_.empty() && std::popcount(samples_.back().position) > 1) samples_.pop_back();
            samples_.push_back({tally_.done++});
            if (!reader.text(error_at_).empty()) ++tally_.bad;
            if (passed_at_ && reader.text(*passed_at_) == "0") ++tally_.failed;
            if (passed_at_ && reader.text(*passed_at_) == "1") ++tally_.passed;
        }
        if (is_marked_ && reader.text(error_at_ + 3) != sweep_.fingerprint) {
            refuse(
                fmt::format("line {} has another fingerprint, so the scenario, a file that it names, --set or --vary "
                            "has changed",
                            reader.row().line));
        }
        samples_.back().lines.append(reader.raw()).push_back('\n');
    }

    /// A row may come twice only if its method was asked for twice.
    void check_next_method(const TableReader& reader) const {
        const std::string line = fmt::format("{}\n", reader.raw());
        const auto& [position, lines] = samples_.back();
        if (!is_marked_ || lines.find(line) == std::string::npos) return;
        if (!sweep_.lines_of(sweep_.shard.combination(position)).starts_with(lines + line))
            refuse(fmt::format("line {} is doubled", reader.row().line));
    }

    void check_next_combination(const TableReader& reader, std::string_view number, std::string_view total) {
        const std::uint64_t line = reader.row().line;
        const std::uint64_t expected = sweep_.shard.combination(tally_.done);
        if (total != std::to_string(sweep_.grid.size()))
            refuse(fmt::format("it has {} combinations and this one has {}", total, sweep_.grid.size()));
        if (tally_.done == count_) refuse(fmt::format("line {} is past this one's last combination", line));
        if (number != std::to_string(expected))
            refuse(fmt::format("line {} has combination {} where this one has {}", line, number, expected));
        if (is_marked_ && !reader.raw().starts_with(start_of_row(expected)))
            refuse(fmt::format("line {} does not have this one's {}", line, sweep_.grid.label(expected)));
    }

    /// Up to the comma after the varied values.
    std::string start_of_row(std::uint64_t combination) {
        for (const std::string& value : sweep_.grid.values(combination)) values_.add_varied(value);
        values_.end_row();
        std::string start = values_.take();
        start.resize(start.size() - (sweep_.layout.format == Format::csv ? 1 : 2));
        return start + ',';
    }

    /// `old` stands before its first row.
    ResumePoint run_all_again(TableReader old) const {
        Spool renewed;
        const std::string header = header_text(sweep_.layout);
        const auto deliver = [&](const std::string& lines) {
            TableReader fresh(bytes_of(header + lines), old.name());
            // The cut may have fallen between the rows of one combination.
            while (fresh.next() && old.next()) check_same_row(old, fresh);
            renewed.append(lines);
        };
        work_in_order(tally_.done, sweep_.workers, [&](std::uint64_t begin, std::uint64_t end) {
            std::string lines;
            for (std::uint64_t i = begin; i < end; ++i) lines += sweep_.lines_of(sweep_.shard.combination(i));
            return [&deliver, lines = std::move(lines)] { deliver(lines); };
        });
        return {0, tally_, renewed.bytes(0, renewed.size())};
    }

    void check_same_row(const TableReader& old, const TableReader& fresh) const {
        for (std::size_t i = 0; i < old.columns().size(); ++i) {
            // The wording of a message is not fixed.
            const bool is_same =
                old.text(i) == fresh.text(i) || (i == error_at_ ? old.text(i).empty() == fresh.text(i).empty()
                                                                : bare_label(old, i) == bare_label(fresh, i));
            if (is_same) continue;
            refuse(fmt::format("line {} has {} for {} where this one has {}", old.row().line, in_quotes(old.text(i)),
                               old.columns()[i], in_quotes(fresh.text(i))));
        }
    }

    ResumePoint run_samples_again(std::uint64_t size) {
        std::vector<std::string> fresh(samples_.size());
        const auto combination_of = [&](std::size_t i) { return sweep_.shard.combination(samples_[i].position); };
        work_in_order(samples_.size(), sweep_.workers, [&](std::uint64_t begin, std::uint64_t end) {
            for (std::uint64_t i = begin; i < end; ++i) fresh[i] = sweep_.lines_of(combination_of(i));
            return [] {};
        });
        for (std::size_t i = 0; i < samples_.size(); ++i) {
            if (fresh[i] == samples_[i].lines) continue;
            // The cut may have fallen between the rows of one combination.
            if (i + 1 < samples_.size() || !fresh[i].starts_with(samples_[i].lines))
                refuse(fmt::format("combination {} now gives another result", combination_of(i)));
            size -= samples_[i].lines.size();
            --tally_.done;
        }
        return {size, tally_};
    }

    const std::filesystem::path& file_;
    const SweepToResume& sweep_;
    std::uint64_t count_;
    std::size_t error_at_;  ///< The other closing columns follow it.
    TableLayout unmarked_;  ///< As release 1.0.0 wrote it.
    LineEncoder values_;
    bool is_marked_ = true;
    std::optional<std::size_t> passed_at_;
    SweepTally tally_;
    std::vector<Sample> samples_;
};

}  // namespace

ResumePoint find_resume_point(const std::filesystem::path& file, const SweepToResume& sweep) {
    return ResumeScan(file, sweep).run();
}

}  // namespace pmsim
