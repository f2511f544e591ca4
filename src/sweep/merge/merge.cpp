#include "sweep/merge/merge.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <queue>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "sweep/merge/shard_rows.hpp"

namespace pmsim {
namespace {

/// Some numbers, of which a message names the first few.
class NumberList {
public:
    void add(std::uint64_t number) { add_run(number, number + 1); }
    void add_run(std::uint64_t begin, std::uint64_t end) {
        for (std::uint64_t number = begin; number < end && first_.size() < named; ++number) first_.push_back(number);
        count_ += end - begin;
    }

    [[nodiscard]] bool empty() const { return count_ == 0; }

    /// "shard 3", or "shards 3, 7 and 20 more".
    [[nodiscard]] std::string text(std::string_view noun) const {
        return fmt::format("{}{} {}{}", noun, count_ > 1 ? "s" : "", fmt::join(first_, ", "),
                           count_ > first_.size() ? fmt::format(" and {} more", count_ - first_.size()) : "");
    }

private:
    static constexpr std::size_t named = 10;

    std::vector<std::uint64_t> first_;
    std::uint64_t count_ = 0;
};

/// Says which shards to run or resume, if the files show how many there were.
std::string blame_shards(const std::vector<ShardFile>& shards) {
    const std::uint64_t count = std::ranges::max_element(shards, {}, &ShardFile::stride)->stride();
    const auto disagrees = [&](const ShardFile& shard) { return shard.stride() != 0 && shard.stride() != count; };
    if (count == 0 || std::ranges::any_of(shards, disagrees)) return "";
    std::set<std::uint64_t> present;
    std::vector<std::string> notes;
    for (const ShardFile& shard : shards) {
        const std::uint64_t number = (shard.last_combination() - 1) % count + 1;
        present.insert(number);
        if (notes.empty() && shard.last_combination() + count <= shard.total())
            notes.push_back(fmt::format("shard {}/{} ({}) is unfinished", number, count, shard.name()));
    }
    NumberList absent;
    std::uint64_t next = 1;
    for (const std::uint64_t number : present) absent.add_run(std::exchange(next, number + 1), number);
    absent.add_run(next, count + 1);
    if (count - present.size() == 1) notes.push_back(fmt::format("no file holds {}/{}", absent.text("shard"), count));
    if (count - present.size() > 1)
        notes.push_back(fmt::format("of {}, no file holds {}", count, absent.text("shard")));
    return notes.empty() ? "" : fmt::format("; {}", fmt::join(notes, "; "));
}

class Merger {
public:
    Merger(const std::vector<ShardFile>& files, const MergedTable& table, const ByteSink& sink)
        : files_(files), layout_(table.layout), sink_(sink), encoder_(layout_) {
        for (const ShardFile& file : files) shards_.emplace_back(file, table, encoder_);
        const auto decides_methods = [](const std::string& column) {
            return equal_ignoring_case(column, "network") || equal_ignoring_case(column, "network.methods");
        };
        has_even_rows_ = std::ranges::none_of(layout_.columns, decides_methods);
    }

    /// Returns the number of combinations that have an error.
    std::uint64_t run() {
        using Place = std::pair<std::uint64_t, std::size_t>;
        std::priority_queue<Place, std::vector<Place>, std::greater<>> waiting;
        for (std::size_t i = 0; i < shards_.size(); ++i) {
            if (!shards_[i].is_at_end()) waiting.emplace(shards_[i].row().combination, i);
        }
        while (!waiting.empty()) {
            const std::size_t index = waiting.top().second;
            waiting.pop();
            take_combination(shards_[index]);
            if (!shards_[index].is_at_end()) waiting.emplace(shards_[index].row().combination, index);
        }
        missing_.add_run(last_ + 1, files_.front().total() + 1);
        if (!is_sound()) throw Error("cannot merge: " + faults());
        flush();
        writer_->finish();
        return bad_;
    }

private:
    [[nodiscard]] bool is_sound() const { return missing_.empty() && doubled_.empty(); }

    [[nodiscard]] std::string faults() const {
        std::vector<std::string> parts;
        if (!missing_.empty()) parts.push_back("missing " + missing_.text("combination") + blame_shards(files_));
        if (!doubled_.empty()) parts.push_back("doubled " + doubled_.text("combination") + first_doubling_);
        return fmt::to_string(fmt::join(parts, "; "));
    }

    void take_combination(ShardRows& shard) {
        const std::uint64_t number = shard.row().combination;
        if (number == last_) {
            note_doubled(shard);
        } else {
            missing_.add_run(last_ + 1, number);
        }
        last_ = number;
        last_shard_ = &shard.file();
        const bool is_bad = shard.row().has_error;
        if (is_bad) ++bad_;

        std::set<std::string> methods;
        for (; !shard.is_at_end() && shard.row().combination == number; shard.advance()) {
            if (!methods.insert(shard.row().method).second) note_doubled(shard);
            if (is_sound()) lines_ += shard.row().line;
        }
        if (!is_bad && has_even_rows_) check_row_count(shard.file(), methods.size());
        if (is_sound() && lines_.size() > (std::size_t{1} << 16)) flush();
    }

    void note_doubled(const ShardRows& shard) {
        if (doubled_.empty()) {
            first_doubling_ = fmt::format("; first in {} and again in {}, line {}", last_shard_->name(),
                                          shard.file().name(), shard.row().line_number);
        }
        if (std::exchange(last_doubled_, last_) != last_) doubled_.add(last_);
    }

    /// A shard of the observer's may have been cut between the rows of one combination.
    void check_row_count(const ShardFile& shard, std::size_t count) {
        if (rows_each_ == 0) rows_each_ = count;
        if (count == rows_each_) return;
        throw Error(fmt::format("{}: rows are missing: combination {} has {} and those before it have {}", shard.name(),
                                last_, count, rows_each_));
    }

    /// Even the header waits for this, so that a merge which fails early writes nothing.
    void flush() {
        if (!writer_) writer_.emplace(sink_, layout_);
        writer_->write(std::exchange(lines_, {}));
    }

    const std::vector<ShardFile>& files_;
    const TableLayout& layout_;
    const ByteSink& sink_;
    LineEncoder encoder_;
    std::deque<ShardRows> shards_;
    std::optional<LineWriter> writer_;
    std::string lines_;

    std::uint64_t last_ = 0;
    const ShardFile* last_shard_ = nullptr;
    std::uint64_t bad_ = 0;
    bool has_even_rows_ = true;
    std::size_t rows_each_ = 0;
    NumberList missing_;
    NumberList doubled_;
    std::uint64_t last_doubled_ = 0;
    std::string first_doubling_;
};

/// The shard that the others are held to, and whose columns the merged table takes.
const ShardFile& model_among(const std::vector<ShardFile>& shards) {
    return *std::ranges::min_element(shards, {}, [](const ShardFile& shard) {
        return std::pair(shard.fingerprint().empty(), !shard.columns().is_in_order);
    });
}

MergedTable merged_table(const ShardFile& model, const std::vector<std::size_t>& axes, Format format,
                         bool has_fingerprints) {
    const SweepColumns& columns = model.columns();
    MergedTable table{{format}, axes, axes.size()};
    std::ranges::copy_if(columns.results, std::back_inserter(table.columns),
                         [&](std::size_t column) { return std::ranges::count(axes, column) == 0; });
    if (columns.fingerprint && has_fingerprints) {
        table.columns.push_back(*columns.fingerprint);
        table.columns.insert(table.columns.end(), columns.counts.begin(), columns.counts.end());
    }
    for (const std::size_t column : table.columns) table.layout.columns.push_back(model.layout().columns[column]);
    return table;
}

[[noreturn]] void refuse_values(const ShardFile& model, const std::vector<std::size_t>& axes) {
    std::vector<std::string_view> names;
    names.reserve(axes.size());
    for (const std::size_t column : axes) names.emplace_back(model.layout().columns[column]);
    throw Error(fmt::format("cannot merge: a shard is from another sweep than {}: their values of {} make no one grid",
                            model.name(), fmt::join(names, " and ")));
}

}  // namespace

std::vector<std::string> merge_shards(std::span<const std::string> files, std::optional<Format> format,
                                      const ByteSink& sink) {
    Spool pipes;
    std::vector<ShardFile> shards;
    for (const std::string& file : files) {
        if (std::optional<ShardFile> shard = ShardFile::open(file, pipes)) shards.push_back(std::move(*shard));
    }
    if (shards.empty()) throw Error("cannot merge: every combination is missing, as no file has a row");
    const ShardFile& model = model_among(shards);
    for (ShardFile& shard : shards) shard.match(model);
    GridEvidence grid(model.columns(), model.total());
    for (ShardFile& shard : shards) shard.survey(model, grid);

    const auto unmarked = std::ranges::find(shards, "", &ShardFile::fingerprint);
    const bool has_fingerprints = unmarked == shards.end();
    const GridEvidence::Axes axes = grid.axes();
    if (!has_fingerprints && !axes.form_a_grid) refuse_values(model, axes.columns);
    MergedTable table =
        merged_table(model, axes.columns, format.value_or(shards.front().layout().format), has_fingerprints);
    const auto in_order = std::ranges::find_if(shards, &ShardFile::has_rows_in_order);
    table.methods = in_order != shards.end() ? in_order->methods() : usual_methods();
    const std::uint64_t bad = Merger(shards, table, sink).run();

    std::vector<std::string> warnings;
    if (!has_fingerprints && !model.fingerprint().empty()) {
        warnings.push_back(fmt::format(
            "{}: it has no fingerprint, so nothing shows that it ran the same scenario as {}; run it again to be sure",
            unmarked->name(), model.name()));
    }
    if (bad > 0) warnings.push_back(fmt::format("bad input in {} of the combinations; see the error column", bad));
    return warnings;
}

}  // namespace pmsim
