#include "analysis/diff/diff_report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/text/plain_text.hpp"

namespace pmsim {
namespace {

using plain_text::counted;

constexpr std::size_t most_columns_shown = 4;
constexpr std::array<char, 2> side_letters{'A', 'B'};

/// Those that differ. For a missing row, which has none, any will do.
std::vector<std::size_t> shown_columns(const TraceDiff& comparison) {
    std::vector<std::size_t> columns = comparison.first->columns;
    for (std::size_t i = 0; comparison.first->columns.empty() && i < comparison.columns.size(); ++i)
        columns.push_back(i);
    columns.resize(std::min(columns.size(), most_columns_shown));
    return columns;
}

std::string rows_around_first(const TraceDiff& comparison) {
    const TraceDiff::FirstDifference& first = *comparison.first;
    const std::vector<std::size_t> columns = shown_columns(comparison);
    plain_text::Grid grid{{"", comparison.place_name}};
    for (const std::size_t column : columns) {
        for (const char side : side_letters)
            grid[0].push_back(fmt::format("{} in {}", comparison.columns[column].name, side));
    }
    for (const TraceDiff::Row& row : first.rows) {
        grid.push_back({&row == &first.rows[first.index] ? ">" : "", row.place});
        for (const std::size_t column : columns) {
            for (const auto& cells : row.cells) grid.back().push_back(cells.empty() ? "-" : cells[column]);
        }
    }
    std::string text;
    for (const std::size_t side : {0, 1}) {
        const std::uint64_t line = first.rows[first.index].lines[side];
        text += fmt::format("{}: {}{}\n", side_letters[side], comparison.names[side],
                            line == 0 ? "" : fmt::format(", line {}", line));
    }
    return text + "\n" + plain_text::aligned(grid);
}

std::string largest_differences(const TraceDiff& comparison) {
    plain_text::Grid grid{{"column", "differing rows", "largest difference", "at " + comparison.place_name, "A", "B"}};
    for (const TraceDiff::ColumnResult& column : comparison.columns) {
        if (column.largest == 0) continue;
        const std::string size = std::isfinite(column.largest) ? fmt::format("{:.6g}", column.largest) : "-";
        grid.push_back(
            {column.name, std::to_string(column.rows_beyond), size, column.place, column.cells[0], column.cells[1]});
    }
    return grid.size() > 1 ? "\n" + plain_text::aligned(grid) : "";
}

std::string row_counts(const TraceDiff& comparison) {
    std::string text = fmt::format("\nrows that differ: {} of {}\n", comparison.differing_pairs, comparison.pairs);
    for (const std::size_t side : {0, 1}) {
        if (comparison.unpaired_rows[side] == 0) continue;
        text += fmt::format("rows only in {}: {}\n", comparison.names[side], comparison.unpaired_rows[side]);
    }
    return text;
}

}  // namespace

std::string verdict(const TraceDiff& comparison) {
    if (!comparison.first) {
        const bool is_exact =
            std::ranges::all_of(comparison.columns, [](const auto& column) { return column.largest == 0; });
        return fmt::format("the {} agree{}: {} of {}", comparison.place_name == "combination" ? "sweeps" : "traces",
                           is_exact ? "" : " within the tolerance", counted(comparison.pairs, "row"),
                           counted(comparison.columns.size(), "column"));
    }
    const TraceDiff::Row& row = comparison.first->rows[comparison.first->index];
    const std::string& settings = comparison.first->settings;
    const std::string start = fmt::format("first difference at {} {}{}", comparison.place_name, row.place,
                                          settings.empty() ? "" : " (" + on_one_line(settings) + ")");
    if (comparison.first->columns.empty()) {
        return fmt::format("{}, which {} lacks", start, comparison.names[row.lines[0] == 0 ? 0 : 1]);
    }
    std::vector<std::string_view> names;
    for (const std::size_t column : comparison.first->columns) names.emplace_back(comparison.columns[column].name);
    return fmt::format("{}, in {}", start, fmt::join(names, ", "));
}

std::string evidence(const TraceDiff& comparison) {
    std::string text = comparison.first ? rows_around_first(comparison) : "";
    text += largest_differences(comparison);
    if (comparison.first) text += row_counts(comparison);
    for (const std::size_t side : {0, 1}) {
        if (comparison.unshared_columns[side].empty()) continue;
        text += fmt::format("columns only in {}: {}\n", comparison.names[side],
                            fmt::join(comparison.unshared_columns[side], ", "));
    }
    return text;
}

}  // namespace pmsim
