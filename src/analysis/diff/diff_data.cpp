#include "analysis/diff/diff_data.hpp"

#include <cmath>
#include <cstdint>
#include <string>

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace pmsim {
namespace {

/// A cell as a number if it is one. An empty one is null.
Json cell_data(const std::string& text) {
    const std::optional<double> number = parse_number(text);
    if (!number) return text.empty() ? Json() : Json(text);
    return *number == std::floor(*number) && std::abs(*number) < 1e15 ? Json(static_cast<std::int64_t>(*number))
                                                                      : Json(*number);
}

Json first_difference_data(const TraceDiff& comparison) {
    if (!comparison.first) return nullptr;
    const TraceDiff::FirstDifference& first = *comparison.first;
    const TraceDiff::Row& row = first.rows[first.index];
    Json columns = Json::array();
    for (const std::size_t column : first.columns) {
        columns.push_back({{"name", comparison.columns[column].name},
                           {"a", cell_data(row.cells[0][column])},
                           {"b", cell_data(row.cells[1][column])}});
    }
    const auto line = [&](std::size_t side) { return row.lines[side] == 0 ? Json() : Json(row.lines[side]); };
    Json data{
        {comparison.place_name, cell_data(row.place)}, {"line_a", line(0)}, {"line_b", line(1)}, {"columns", columns}};
    if (!first.settings.empty()) data["settings"] = first.settings;
    return data;
}

}  // namespace

Json diff_data(const TraceDiff& comparison) {
    Json columns = Json::array();
    for (const TraceDiff::ColumnResult& column : comparison.columns) {
        columns.push_back({{"name", column.name},
                           {"differing_rows", column.rows_beyond},
                           {"largest", std::isfinite(column.largest) ? Json(column.largest) : Json()},
                           {comparison.place_name, cell_data(column.place)},
                           {"a", cell_data(column.cells[0])},
                           {"b", cell_data(column.cells[1])}});
    }
    return {{"agree", !comparison.first},
            {"a", comparison.names[0]},
            {"b", comparison.names[1]},
            {"rows", comparison.pairs},
            {"differing_rows", comparison.differing_pairs},
            {"rows_only_in_a", comparison.unpaired_rows[0]},
            {"rows_only_in_b", comparison.unpaired_rows[1]},
            {"first_difference", first_difference_data(comparison)},
            {"columns", columns},
            {"columns_only_in_a", comparison.unshared_columns[0]},
            {"columns_only_in_b", comparison.unshared_columns[1]}};
}

}  // namespace pmsim
