#include "view/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.hpp"

namespace pmsim {

Field::Field(std::string field_name, Type field_type, std::string_view field_help)
    : name(std::move(field_name)), type(field_type), help(field_help) {}

double Field::intern(std::string_view text) {
    if (text.empty()) return empty_cell;
    auto found = positions_.find(text);
    if (found == positions_.end()) {
        found = positions_.emplace(text, texts_.size()).first;
        texts_.emplace_back(text);
    }
    return static_cast<double>(found->second);
}

std::string Field::text_of(double cell) const {
    if (std::isnan(cell)) return {};
    if (type == Type::text) return texts_.at(static_cast<std::size_t>(cell));
    if (cell == 0) return "0";
    return type == Type::wide ? to_text(cell) : to_text(static_cast<float>(cell));
}

std::optional<std::size_t> find_field(const Fields& fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name, &Field::name);
    if (found == fields.end()) return std::nullopt;
    return found - fields.begin();
}

std::vector<double> Sheet::column(std::string_view name) const {
    std::vector<double> cells(rows.size(), empty_cell);
    if (const auto field = find_field(fields, name))
        std::ranges::transform(rows, cells.begin(), [&](const Sample& row) { return row.cells[*field]; });
    return cells;
}

}  // namespace pmsim
