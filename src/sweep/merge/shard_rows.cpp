#include "sweep/merge/shard_rows.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/text.hpp"
#include "formats/text/json.hpp"
#include "sweep/table/varied_value.hpp"

namespace pmsim {
namespace {

/// As pandas and spreadsheets spell 240, 0.00001 and false.
bool is_respelt(std::string_view cell) {
    if (cell.ends_with(".0") || cell == "True" || cell == "False" || cell == "TRUE" || cell == "FALSE") return true;
    const std::size_t sign = cell.size() > 3 ? cell.size() - 3 : 0;
    return sign > 0 && (cell[sign] == '-' || cell[sign] == '+');
}

}  // namespace

ShardRows::ShardRows(const ShardFile& file, const MergedTable& table, LineEncoder& encoder)
    : file_(file), table_(table), encoder_(encoder), reader_(file.read()), hash_at_(reader_->find_column("hash")) {
    for (const std::size_t column : table.columns) order_.push_back(file.own_column(column));
    has_merged_columns_ = file.layout().columns == table.layout.columns;
    if (table.layout.format == Format::csv) {
        // The reader leaves out a column that has no name, but a row's own text would have it.
        const std::string header = header_text(table.layout);
        has_merged_columns_ = has_merged_columns_ && file.starts_with(trimmed(header));
    } else {
        opening_ = '{' + json_string(table.layout.columns.front());
    }
    while (read_row() && !file.has_rows_in_order()) {
    }
    std::ranges::stable_sort(rows_, {}, [&](const Row& row) {
        return std::pair(row.combination, std::ranges::find(table.methods, row.method));
    });
    std::ranges::reverse(rows_);
}

void ShardRows::advance() {
    rows_.pop_back();
    if (reader_) read_row();
}

bool ShardRows::read_row() {
    if (!reader_->next()) {
        reader_.reset();
        return false;
    }
    const std::uint64_t combination = file_.combination_in(*reader_);
    const std::optional<std::size_t> method = file_.columns().method;
    rows_.push_back({combination, reader_->row().line, file_.has_error_in(*reader_),
                     std::string(method ? reader_->text(*method) : ""),
                     is_as_written(combination) ? std::string(reader_->raw()) + '\n' : written_again()});
    return true;
}

/// A row that no other program has saved again is copied, which is exact. Its punctuation and its numbers tell.
bool ShardRows::is_as_written(std::uint64_t combination) const {
    if (!has_merged_columns_) return false;
    const std::vector<std::string>& names = table_.layout.columns;
    const bool is_csv = table_.layout.format == Format::csv;
    std::string ending;
    const auto add = [&](std::string_view name, const auto& value) {
        ending += is_csv ? fmt::format(",{}", value) : fmt::format(R"(, "{}": {})", name, value);
    };
    add(combination_column, combination);
    add(total_column, file_.total());
    if (const SweepColumns& own = file_.columns(); own.fingerprint) {
        add(names[*own.fingerprint], is_csv ? file_.fingerprint() : '"' + file_.fingerprint() + '"');
        for (const std::size_t column : own.counts) {
            const std::string_view count = reader_->text(column);
            add(names[column], is_csv || !count.empty() ? count : "null");
        }
    }
    const std::string_view raw = reader_->raw();
    if (!raw.ends_with(is_csv ? ending : ending + '}') || !raw.starts_with(opening_)) return false;
    return std::ranges::none_of(order_, [&](std::size_t column) { return is_respelt(reader_->text(column)); });
}

std::string ShardRows::written_again() const {
    for (std::size_t i = 0; i < order_.size(); ++i) {
        i < table_.axis_count ? encoder_.add_varied(read_varied(*reader_, order_[i]))
                              : encoder_.add_cell(result_in(order_[i]));
    }
    encoder_.end_row();
    return encoder_.take();
}

Cell ShardRows::result_in(std::size_t column) const {
    std::string text(reader_->text(column));
    if (text.empty()) return {};
    // A hash may happen to look like a number.
    const bool is_text = reader_->is_string(column) || is_zero_padded(text) || equal_ignoring_case(text, "true") ||
                         equal_ignoring_case(text, "false") || column == hash_at_;
    const std::optional<double> number = is_text ? std::nullopt : reader_->row().number<double>(column);
    if (!number) return text;
    return parse_number(text) ? varied_cell(text) : Cell(*number);
}

}  // namespace pmsim
