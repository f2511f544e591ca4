#include "sweep/merge/shard_file.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

#include "core/text.hpp"
#include "sweep/table/sweep_table.hpp"
#include "sweep/table/varied_value.hpp"

namespace pmsim {
namespace {

std::size_t sweep_column(const TableReader& reader, std::string_view name) {
    if (const std::optional<std::size_t> found = reader.find_column(name)) return *found;
    throw Error(fmt::format("{}: expected the output of a sweep, but it has no column '{}'", reader.name(), name));
}

std::uint64_t count_in(const TableReader& reader, std::size_t column) {
    const double number = reader.number(column).value_or(0);
    if (number < 1 || number > limits::combinations || number != std::floor(number)) {
        reader.fail(fmt::format("column '{}': expected a whole number from 1 to {}, found {}", reader.columns()[column],
                                limits::combinations, in_quotes(reader.text(column))));
    }
    return static_cast<std::uint64_t>(number);
}

/// Those that a file of release 1.0.0 would have too.
std::vector<std::size_t> lasting_columns(const ShardFile& file) {
    std::vector<std::size_t> all(file.layout().columns.size());
    std::iota(all.begin(), all.end(), 0);
    std::erase_if(all, [&](std::size_t column) { return file.columns().is_added(column); });
    return all;
}

}  // namespace

std::optional<ShardFile> ShardFile::open(const std::string& file, Spool& spool) {
    Rereadable bytes = rereadable(file, spool);
    TableReader reader(bytes(), display_name(file));
    if (reader.columns().empty()) return std::nullopt;
    sweep_column(reader, error_column);
    sweep_column(reader, combination_column);
    if (!reader.next()) return std::nullopt;
    return ShardFile(std::move(bytes), reader);
}

ShardFile::ShardFile(Rereadable bytes, const TableReader& reader)
    : bytes_(std::move(bytes)),
      name_(reader.name()),
      layout_(reader.layout()),
      columns_(reader),
      error_at_(sweep_column(reader, error_column)),
      combination_at_(sweep_column(reader, combination_column)),
      total_at_(sweep_column(reader, total_column)),
      total_(count_in(reader, total_at_)),
      fingerprint_(columns_.fingerprint ? reader.text(*columns_.fingerprint) : "") {}

void ShardFile::refuse(const ShardFile& model, std::string_view reason) const {
    throw Error(fmt::format("{}: it is from another sweep than {}: {}", name_, model.name_, reason));
}

void ShardFile::match(const ShardFile& model) {
    std::vector<std::size_t> unmatched = lasting_columns(*this);
    const auto name_of = [&](std::size_t column) -> const std::string& { return layout_.columns[column]; };
    own_columns_.resize(model.layout_.columns.size());
    for (const std::size_t column : lasting_columns(model)) {
        const std::string& name = model.layout_.columns[column];
        auto found = std::ranges::find(unmatched, name, name_of);
        if (found == unmatched.end())
            found =
                std::ranges::find_if(unmatched, [&](std::size_t i) { return equal_ignoring_case(name_of(i), name); });
        if (found == unmatched.end()) refuse(model, "it has no column " + in_quotes(name));
        own_columns_[column] = *found;
        unmatched.erase(found);
    }
    if (!unmatched.empty()) refuse(model, "only it has the column " + in_quotes(name_of(unmatched.front())));
    if (total_ != model.total_) refuse(model, fmt::format("it has {} combinations, not {}", total_, model.total_));
    if (fingerprint_.empty() || model.fingerprint_.empty()) return;
    if (fingerprint_ != model.fingerprint_)
        refuse(model,
               "its fingerprint differs, so the scenario, a file that it names, --set or --vary was not the same");
    own_columns_[model.columns_.fingerprint.value()] = columns_.fingerprint.value();
    for (const std::size_t column : model.columns_.counts) {
        const std::string& name = model.layout_.columns[column];
        const auto found =
            std::ranges::find_if(columns_.counts, [&](std::size_t i) { return equal_ignoring_case(name_of(i), name); });
        if (found == columns_.counts.end()) refuse(model, "it has no column " + in_quotes(name));
        own_columns_[column] = *found;
    }
}

void ShardFile::survey(const ShardFile& model, GridEvidence& grid) {
    TableReader reader = read();
    std::vector<std::string> labels;
    for (std::uint64_t previous = 0; reader.next();) {
        const std::uint64_t combination = combination_in(reader);
        if (const std::uint64_t total = count_in(reader, total_at_); total != total_)
            reader.fail(fmt::format("expected {} combinations as above, found {}", total_, total));
        if (combination > total_) reader.fail(fmt::format("combination {} is past the last, {}", combination, total_));
        if (columns_.fingerprint && reader.text(*columns_.fingerprint) != fingerprint_)
            reader.fail("the row is from another sweep than those above: its fingerprint differs");
        const auto missing =
            std::ranges::find_if(columns_.counts, [&](std::size_t i) { return reader.text(i).empty(); });
        if (missing != columns_.counts.end() && !has_error_in(reader))
            reader.fail("the row is cut short: it has no " + layout_.columns[*missing]);
        has_rows_in_order_ = has_rows_in_order_ && combination >= previous;
        if (previous != 0)
            stride_ = std::gcd(stride_, std::max(combination, previous) - std::min(combination, previous));
        last_combination_ = std::max(last_combination_, previous = combination);
        if (columns_.method && stride_ == 0) methods_.emplace_back(reader.text(*columns_.method));
        labels.clear();
        for (const std::size_t column : model.columns_.varied)
            labels.push_back(varied_label(read_varied(reader, own_column(column))));
        grid.add(combination, labels);
    }
}

bool ShardFile::starts_with(std::string_view text) const {
    constexpr std::size_t longest_mark = 3;
    const std::string start = start_of(bytes_(), text.size() + longest_mark);
    return std::string_view(start).substr(byte_order_mark_size(start, name_)).starts_with(text);
}

std::uint64_t ShardFile::combination_in(const TableReader& reader) const { return count_in(reader, combination_at_); }

}  // namespace pmsim
