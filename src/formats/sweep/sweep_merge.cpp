#include "pmsim/formats/sweep_merge.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/core/error.hpp"
#include "pmsim/core/text.hpp"

#include "formats/sweep/shard_file.hpp"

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
        const std::uint64_t number = (shard.combination() - 1) % count + 1;
        present.insert(number);
        if (notes.empty() && shard.combination() + count <= shard.total())
            notes.push_back(fmt::format("shard {}/{} ({}) is unfinished", number, count, shard.reader().name()));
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
    Merger(std::vector<ShardFile> shards, const TableLayout& layout, const ByteSink& sink)
        : shards_(std::move(shards)), layout_(layout), sink_(sink), encoder_(layout) {
        const auto decides_methods = [](const std::string& column) {
            return equal_ignoring_case(column, "network") || equal_ignoring_case(column, "network.methods");
        };
        has_even_rows_ = std::ranges::none_of(layout.columns, decides_methods);
    }

    std::uint64_t run() {
        using Place = std::pair<std::uint64_t, std::size_t>;
        std::priority_queue<Place, std::vector<Place>, std::greater<>> waiting;
        for (std::size_t i = 0; i < shards_.size(); ++i) waiting.emplace(shards_[i].combination(), i);
        while (!waiting.empty()) {
            const std::size_t index = waiting.top().second;
            waiting.pop();
            take_combination(shards_[index]);
            if (!shards_[index].is_at_end()) waiting.emplace(shards_[index].combination(), index);
        }
        missing_.add_run(last_ + 1, shards_.front().total() + 1);
        if (!is_sound()) throw Error("cannot merge: " + faults());
        flush();
        writer_->finish();
        return bad_;
    }

private:
    [[nodiscard]] bool is_sound() const { return missing_.empty() && doubled_.empty(); }

    [[nodiscard]] std::string faults() const {
        std::vector<std::string> parts;
        if (!missing_.empty()) parts.push_back("missing " + missing_.text("combination") + blame_shards(shards_));
        if (!doubled_.empty()) parts.push_back("doubled " + doubled_.text("combination") + first_doubling_);
        return fmt::to_string(fmt::join(parts, "; "));
    }

    void take_combination(ShardFile& shard) {
        const std::uint64_t number = shard.combination();
        if (number == last_) {
            note_doubled(shard);
        } else {
            missing_.add_run(last_ + 1, number);
        }
        last_ = number;
        last_shard_ = &shard;
        const bool is_bad = shard.has_error();
        if (is_bad) ++bad_;

        const std::optional<std::size_t> method =
            has_row_per_method(layout_) ? shard.reader().find_column("method") : std::nullopt;
        std::set<std::string> methods;
        for (; !shard.is_at_end() && shard.combination() == number; shard.advance()) {
            if (!methods.emplace(method ? shard.reader().text(*method) : "").second) note_doubled(shard);
            if (is_sound()) lines_ += shard.line(layout_.format, encoder_);
        }
        if (!is_bad && has_even_rows_) check_row_count(shard, methods.size());
        if (is_sound() && lines_.size() > (std::size_t{1} << 16)) flush();
    }

    void note_doubled(const ShardFile& shard) {
        if (doubled_.empty()) {
            first_doubling_ = fmt::format("; first in {} and again in {}, line {}", last_shard_->reader().name(),
                                          shard.reader().name(), shard.reader().row().line);
        }
        if (std::exchange(last_doubled_, last_) != last_) doubled_.add(last_);
    }

    /// A shard of the observer's may have been cut between the rows of one combination.
    void check_row_count(const ShardFile& shard, std::size_t count) {
        if (rows_each_ == 0) rows_each_ = count;
        if (count == rows_each_) return;
        throw Error(fmt::format("{}: rows are missing: combination {} has {} and those before it have {}",
                                shard.reader().name(), last_, count, rows_each_));
    }

    /// Even the header waits for this, so that a merge which fails early writes nothing.
    void flush() {
        if (!writer_) writer_.emplace(sink_, layout_);
        writer_->write(std::exchange(lines_, {}));
    }

    std::vector<ShardFile> shards_;
    const TableLayout& layout_;
    const ByteSink& sink_;
    LineEncoder encoder_;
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

}  // namespace

std::uint64_t merge_shards(std::span<const std::string> files, std::optional<Format> format, const ByteSink& sink) {
    std::vector<ShardFile> shards;
    for (const std::string& file : files) {
        if (std::optional<ShardFile> shard = ShardFile::open(file)) shards.push_back(std::move(*shard));
    }
    if (shards.empty()) throw Error("cannot merge: every combination is missing, as no file has a row");
    for (ShardFile& shard : shards) shard.match(shards.front());
    const TableLayout& first = shards.front().reader().layout();
    const TableLayout layout{format.value_or(first.format), first.columns};
    return Merger(std::move(shards), layout, sink).run();
}

}  // namespace pmsim
