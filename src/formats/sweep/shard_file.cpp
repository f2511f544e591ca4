#include "formats/sweep/shard_file.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"
#include "pmsim/core/text.hpp"

namespace pmsim {
namespace {

std::size_t sweep_column(const TableReader& reader, std::string_view name) {
    if (const std::optional<std::size_t> found = reader.find_column(name)) return *found;
    throw Error(fmt::format("{}: expected the output of a sweep, but it has no column '{}'", reader.name(), name));
}

}  // namespace

std::optional<ShardFile> ShardFile::open(const std::string& file) {
    if (std::error_code no_size; std::filesystem::file_size(file, no_size) == 0) return std::nullopt;
    TableReader reader(file);
    if (reader.columns().empty()) return std::nullopt;
    ShardFile shard(std::move(reader));
    shard.advance();
    if (shard.is_at_end()) return std::nullopt;
    return shard;
}

ShardFile::ShardFile(TableReader reader)
    : reader_(std::move(reader)),
      error_at_(sweep_column(reader_, error_column)),
      combination_at_(sweep_column(reader_, combination_column)),
      total_at_(sweep_column(reader_, total_column)) {}

void ShardFile::match(const ShardFile& first) {
    const auto refuse = [&](const std::string& reason) {
        throw Error(
            fmt::format("{}: it is from another sweep than {}: {}", reader_.name(), first.reader_.name(), reason));
    };
    for (const std::string& name : first.reader_.columns()) {
        const std::optional<std::size_t> column = reader_.find_column(name);
        if (!column) refuse("it has no column " + in_quotes(name));
        order_.push_back(*column);
    }
    for (const std::string& name : reader_.columns()) {
        if (!first.reader_.find_column(name)) refuse("only it has the column " + in_quotes(name));
    }
    if (total_ != first.total_) refuse(fmt::format("it has {} combinations, not {}", total_, first.total_));
}

void ShardFile::advance() {
    at_end_ = !reader_.next();
    if (at_end_) return;
    const std::uint64_t previous = std::exchange(combination_, count_in(combination_at_));
    const std::uint64_t total = count_in(total_at_);
    if (previous == 0) total_ = total;
    if (total != total_) reader_.fail(fmt::format("expected {} combinations as above, found {}", total_, total));
    if (combination_ > total_) reader_.fail(fmt::format("combination {} is past the last, {}", combination_, total_));
    if (combination_ < previous)
        reader_.fail(fmt::format("combination {} is doubled or out of order: it follows {}", combination_, previous));
    if (previous != 0) stride_ = std::gcd(stride_, combination_ - previous);
}

std::uint64_t ShardFile::count_in(std::size_t column) const {
    const double number = reader_.number(column).value_or(0);
    if (number < 1 || number > limits::combinations || number != std::floor(number)) {
        reader_.fail(fmt::format("column '{}': expected a whole number from 1 to {}, found {}",
                                 reader_.columns()[column], limits::combinations, in_quotes(reader_.text(column))));
    }
    return static_cast<std::uint64_t>(number);
}

std::string ShardFile::line(Format format, LineEncoder& encoder) const {
    if (is_as_written(format)) return std::string(reader_.raw()) + '\n';
    std::vector<Cell> cells;
    cells.reserve(order_.size());
    for (const std::size_t column : order_) cells.push_back(cell(column));
    encoder.add(cells);
    return encoder.take();
}

/// A row that no other program has saved again is copied, which is exact. Its ending tells.
bool ShardFile::is_as_written(Format format) const {
    const std::string ending = format == Format::csv ? fmt::format(",{},{}", combination_, total_)
                                                     : fmt::format(R"(, "{}": {}, "{}": {}}})", combination_column,
                                                                   combination_, total_column, total_);
    return std::ranges::is_sorted(order_) && reader_.raw().ends_with(ending);
}

Cell ShardFile::cell(std::size_t column) const {
    std::string text(reader_.text(column));
    if (text.empty()) return {};
    // A hash may happen to look like a number, and so may a name such as "007". The writer never pads a number.
    const bool is_padded = text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9';
    const bool is_text = is_padded || text == "true" || text == "false" || reader_.find_column("hash") == column;
    const std::optional<double> number = is_text ? std::nullopt : reader_.row().number<double>(column);
    if (!number) return text;
    return parse_number(text) ? varied_cell(text) : Cell(*number);
}

}  // namespace pmsim
