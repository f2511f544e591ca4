#include "pmsim/formats/sweep_resume.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/core.h>

#include "pmsim/analysis/in_order.hpp"
#include "pmsim/core/error.hpp"
#include "pmsim/core/text.hpp"
#include "pmsim/formats/files.hpp"
#include "pmsim/formats/sweep_table.hpp"
#include "pmsim/formats/table_reader.hpp"

namespace pmsim {
namespace {

ByteSource first_bytes(const std::filesystem::path& file, std::uint64_t size) {
    return [source = open_bytes(file), left = size](std::span<char> buffer) mutable -> std::size_t {
        const std::size_t count = left == 0 ? 0 : source(buffer.first(std::min<std::uint64_t>(left, buffer.size())));
        left -= count;
        return count;
    };
}

template <class Visit>
void for_each_block(const ByteSource& source, Visit visit) {
    std::string block(std::size_t{1} << 16, 0);
    while (const std::size_t count = source(block)) visit(std::string_view(block).substr(0, count));
}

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

bool shows_value(std::string_view cell, const std::string& value) {
    if (cell == value) return true;
    const Cell expected = varied_cell(value);
    const auto* text = std::get_if<std::string>(&expected);
    return text != nullptr ? cell == *text : parse_number(cell) == parse_number(value);
}

class ResumeScan {
public:
    ResumeScan(const std::filesystem::path& file, const SweepToResume& sweep)
        : file_(file), sweep_(sweep), count_(sweep.shard.size(sweep.grid.size())) {}

    ResumePoint run() {
        const std::string header = header_text(sweep_.layout);
        check_start(header);
        const std::uint64_t size = size_of_whole_rows(file_, sweep_.layout.format);
        if (size <= header.size()) {
            // JSON Lines has no header to be known by.
            if (header.empty()) check_start(count_ > 0 ? sweep_.lines_of(sweep_.shard.combination(0)) : "\n");
            return {};
        }
        TableReader reader(first_bytes(file_, size), display_name(file_));
        if (reader.layout().format != sweep_.layout.format || reader.columns() != sweep_.layout.columns)
            refuse(other_columns);
        passed_ = reader.find_column("passed");
        while (reader.next()) take_row(reader);
        if (samples_.empty()) refuse("it holds text that is not a row");
        return run_samples_again(size);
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

    void check_start(std::string_view expected) const {
        std::string start;
        for_each_block(first_bytes(file_, expected.size()), [&](std::string_view block) { start += block; });
        if (!expected.starts_with(start)) refuse(other_columns);
    }

    void take_row(const TableReader& reader) {
        const std::size_t width = reader.columns().size();
        const std::string_view number = reader.text(width - 2);
        const bool goes_on = tally_.done > 0 && number == std::to_string(sweep_.shard.combination(tally_.done - 1)) &&
                             has_row_per_method(sweep_.layout);
        if (!goes_on) {
            check_next_combination(reader, number, reader.text(width - 1));
            // The samples are the first, the last, and those at each power of two between.
            if (!samples_.empty() && std::popcount(samples_.back().position) > 1) samples_.pop_back();
            samples_.push_back({tally_.done++});
            if (!reader.text(width - 3).empty()) ++tally_.bad;
            if (passed_ && reader.text(*passed_) == "0") ++tally_.failed;
        }
        samples_.back().lines.append(reader.raw()).push_back('\n');
    }

    void check_next_combination(const TableReader& reader, std::string_view number, std::string_view total) const {
        const std::uint64_t line = reader.row().line;
        const std::uint64_t expected = sweep_.shard.combination(tally_.done);
        if (total != std::to_string(sweep_.grid.size()))
            refuse(fmt::format("it has {} combinations and this one has {}", total, sweep_.grid.size()));
        if (tally_.done == count_) refuse(fmt::format("line {} is past this one's last combination", line));
        if (number != std::to_string(expected))
            refuse(fmt::format("line {} has combination {} where this one has {}", line, number, expected));
        const std::vector<std::string> values = sweep_.grid.values(expected);
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (shows_value(reader.text(i), values[i])) continue;
            refuse(fmt::format("line {} has {} for {} where this one has {}", line, in_quotes(reader.text(i)),
                               reader.columns()[i], in_quotes(values[i])));
        }
    }

    ResumePoint run_samples_again(std::uint64_t size) {
        std::vector<std::string> fresh(samples_.size());
        const auto combination_of = [&](std::size_t i) { return sweep_.shard.combination(samples_[i].position); };
        work_in_order(samples_.size(), sweep_.jobs, [&](std::uint64_t begin, std::uint64_t end) {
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
    std::optional<std::size_t> passed_;
    SweepTally tally_;
    std::vector<Sample> samples_;
};

}  // namespace

ResumePoint find_resume_point(const std::filesystem::path& file, const SweepToResume& sweep) {
    return ResumeScan(file, sweep).run();
}

}  // namespace pmsim
