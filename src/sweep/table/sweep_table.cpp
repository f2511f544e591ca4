#include "sweep/table/sweep_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/core/error.hpp"

#include "analysis/observer/observer.hpp"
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
    if (has_row_per_method(layout)) layout.columns.emplace_back(late_observer_column);
    return layout;
}

std::size_t columns_since_release_1(const TableLayout& layout) {
    return 1 + closing_count_stems().size() + (has_row_per_method(layout) ? 1 : 0);
}

std::vector<std::size_t> chosen_positions(const TableLayout& layout, std::string_view list) {
    const std::vector<std::string_view> known(layout.columns.begin(), layout.columns.end());
    std::vector<std::size_t> chosen;
    for (const std::string_view name : split(list, ',')) {
        auto found = std::ranges::find(known, trimmed(name));
        if (found == known.end()) found = std::ranges::find(known, lower_case(trimmed(name)), lower_case);
        if (found == known.end()) throw Error(unknown_name("column", name, known));
        const auto position = static_cast<std::size_t>(found - known.begin());
        if (std::ranges::count(chosen, position) > 0) throw Error(in_quotes(name) + " is given twice");
        chosen.push_back(position);
    }
    return chosen;
}

TableLayout narrowed_layout(TableLayout layout, std::span<const std::size_t> chosen) {
    if (chosen.empty()) return layout;
    const std::vector<std::string> all = std::exchange(layout.columns, {});
    for (const std::size_t position : chosen) layout.columns.push_back(all[position]);
    return layout;
}

bool has_row_per_method(const TableLayout& layout) {
    // A run's summary may have a measure called `method`, but it always has a hash.
    return std::ranges::count(layout.columns, "method") > 0 && std::ranges::count(layout.columns, "hash") == 0;
}

RowEncoder::RowEncoder(const TableLayout& layout, std::span<const std::size_t> chosen)
    : columns_(layout.columns),
      written_(chosen.begin(), chosen.end()),
      error_at_(columns_.size() - closing_columns(layout)) {
    if (!written_.empty()) return;
    written_.resize(columns_.size());
    std::iota(written_.begin(), written_.end(), 0);
}

void RowEncoder::add(const Grid& grid, std::uint64_t combination, std::span<const NamedCell> record,
                     const RowClosing& closing) {
    const std::vector<std::string> values = grid.values(combination);
    for (const std::size_t column : written_) {
        if (column < values.size()) {
            add_varied(values[column]);
        } else if (column < error_at_ || columns_[column] == late_observer_column) {
            add_field(record, column - values.size(), columns_[column]);
        } else {
            add_closing(column - error_at_, grid, combination, closing);
        }
    }
    end_row();
}

void RowEncoder::add_field(std::span<const NamedCell> record, std::size_t likely_place, const std::string& name) {
    const bool is_in_place = likely_place < record.size() && record[likely_place].name == name;
    const auto found = is_in_place ? record.begin() + static_cast<std::ptrdiff_t>(likely_place)
                                   : std::ranges::find(record, name, &NamedCell::name);
    found == record.end() ? add_cell({}) : add_cell(found->value);
}

void RowEncoder::add_closing(std::size_t place, const Grid& grid, std::uint64_t combination,
                             const RowClosing& closing) {
    switch (place) {
        case 0: return add_cell(closing.error.empty() ? Cell() : std::string(closing.error));
        case 1: return add_cell(combination);
        case 2: return add_cell(grid.size());
        case 3: return add_cell(std::string(closing.fingerprint));
        default: return add_cell(closing.counts.empty() ? Cell() : closing.counts[place - 4].value);
    }
}

LineEncoder::LineEncoder(const TableLayout& layout, std::span<const std::size_t> chosen)
    : RowEncoder(layout, chosen),
      is_csv_(layout.format == Format::csv),
      table_([this](std::string_view bytes) { lines_ += bytes; }, line_layout(narrowed_layout(layout, chosen))) {
    static_cast<void>(take());  // The header.
}

void LineEncoder::add_varied(const std::string& value) {
    const std::optional<std::string> literal = is_csv_ ? std::nullopt : json_literal(value);
    literal ? table_.literal_cell(*literal) : table_.any_cell(varied_cell(value));
}

std::string LineEncoder::take() {
    table_.flush();
    return std::exchange(lines_, {});
}

void CellEncoder::add_varied(const std::string& value) { add_cell(varied_cell(value)); }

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
