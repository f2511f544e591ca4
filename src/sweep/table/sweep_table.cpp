#include "sweep/table/sweep_table.hpp"

#include <algorithm>
#include <utility>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "sweep/table/varied_value.hpp"

namespace pmsim {
namespace {

/// A row of JSON is a row of JSON Lines with other punctuation round it.
TableLayout line_layout(TableLayout layout) {
    if (layout.format == Format::json) layout.format = Format::jsonl;
    return layout;
}

}  // namespace

TableLayout sweep_layout(const Grid& grid, std::span<const std::string> fields, Format format) {
    TableLayout layout{format};
    for (const Axis& axis : grid.axes()) {
        if (std::ranges::count(fields, axis.path()) > 0)
            throw Error(in_quotes(axis.path()) + " names both a measure and a varied path; rename the measure");
        layout.columns.push_back(axis.path());
    }
    layout.columns.insert(layout.columns.end(), fields.begin(), fields.end());
    for (const std::string_view name : {error_column, combination_column, total_column})
        layout.columns.emplace_back(name);
    layout.columns.push_back(name_beside(fields, fingerprint_column));
    for (const std::string& stem : closing_count_stems()) layout.columns.push_back(name_beside(fields, stem));
    return layout;
}

bool has_row_per_method(const TableLayout& layout) {
    // A run's summary may have a measure called `method`, but it always has a hash.
    return std::ranges::count(layout.columns, "method") > 0 && std::ranges::count(layout.columns, "hash") == 0;
}

LineEncoder::LineEncoder(const TableLayout& layout)
    : columns_(layout.columns),
      is_csv_(layout.format == Format::csv),
      table_([this](std::string_view bytes) { lines_ += bytes; }, line_layout(layout)) {
    static_cast<void>(take());  // The header.
}

void LineEncoder::add(const Grid& grid, std::uint64_t combination, std::span<const NamedCell> record,
                      const RowClosing& closing) {
    for (const std::string& value : grid.values(combination)) add_varied(value);
    const std::span fields = std::span(columns_).first(columns_.size() - closing_columns()).subspan(grid.axes().size());
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const bool is_in_place = i < record.size() && record[i].name == fields[i];
        const auto found = is_in_place ? record.begin() + static_cast<std::ptrdiff_t>(i)
                                       : std::ranges::find(record, fields[i], &NamedCell::name);
        found == record.end() ? table_.cell(std::monostate{}) : table_.any_cell(found->value);
    }
    closing.error.empty() ? table_.cell(std::monostate{}) : table_.cell(closing.error);
    table_.cell(combination);
    table_.cell(grid.size());
    table_.cell(closing.fingerprint);
    for (std::size_t i = 0; i < closing_count_stems().size(); ++i)
        table_.any_cell(closing.counts.empty() ? Cell() : closing.counts[i].value);
    table_.end_row();
}

void LineEncoder::add_varied(const std::string& value) {
    const std::optional<std::string> literal = is_csv_ ? std::nullopt : json_literal(value);
    literal ? table_.literal_cell(*literal) : table_.any_cell(varied_cell(value));
}

std::string LineEncoder::take() {
    table_.flush();
    return std::exchange(lines_, {});
}

LineWriter::LineWriter(ByteSink sink, const TableLayout& layout, bool has_header)
    : sink_(std::move(sink)), format_(layout.format), frame_(sink_, has_header ? TableLayout{Format::jsonl} : layout) {
    frame_.flush();
}

void LineWriter::write(std::string_view lines) {
    if (lines.empty()) return;
    if (format_ != Format::json) return sink_(lines);
    std::string items;
    for (const std::string_view line : split(lines.substr(0, lines.size() - 1), '\n'))
        items.append(std::exchange(has_rows_, true) ? ",\n" : "\n").append(line);
    sink_(items);
}

std::string header_text(const TableLayout& layout) {
    std::string text;
    TableWriter([&](std::string_view bytes) { text += bytes; }, layout).flush();
    return text;
}

}  // namespace pmsim
