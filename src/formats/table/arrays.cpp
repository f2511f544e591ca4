#include "formats/table/arrays.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

#include "core/text.hpp"

namespace pmsim {
namespace {

template <class... Kinds>
bool holds_only(std::span<const Cell> cells) {
    return std::ranges::all_of(cells, [](const Cell& cell) { return (std::holds_alternative<Kinds>(cell) || ...); });
}

bool is_past_signed(const Cell& cell) { return !std::in_range<std::int64_t>(std::get<std::uint64_t>(cell)); }

template <class Number>
std::vector<Number> numbers_in(std::span<const Cell> cells) {
    const auto number = []<class Held>(const Held& held) {
        if constexpr (std::is_arithmetic_v<Held>) return static_cast<Number>(held);
        return std::numeric_limits<Number>::quiet_NaN();
    };
    std::vector<Number> numbers;
    numbers.reserve(cells.size());
    for (const Cell& cell : cells) numbers.push_back(std::visit(number, cell));
    return numbers;
}

TextArray texts_in(std::span<const Cell> cells) {
    const auto text = []<class Held>(const Held& held) -> std::string {
        if constexpr (std::is_floating_point_v<Held>) return to_text(held);
        if constexpr (std::is_integral_v<Held>) return std::to_string(held);
        if constexpr (std::is_same_v<Held, std::string>) return held;
        return "";
    };
    TextArray texts;
    texts.resize(cells.size());
    for (std::size_t row = 0; row < cells.size(); ++row) texts.set(row, std::visit(text, cells[row]));
    return texts;
}

template <class Number, class Read>
void fill_numbers(NamedArray& array, std::size_t first, std::span<const Frame* const> rows, Read read) {
    Number* out = std::get<std::vector<Number>>(array.values).data() + first;
    for (const Frame* row : rows) *out++ = static_cast<Number>(read(*row));
}

}  // namespace

std::uint32_t TextArray::code_for(std::string_view text) {
    if (const auto known = code_of_.find(text); known != code_of_.end()) return known->second;
    texts_.emplace_back(text);
    return code_of_[texts_.back()] = static_cast<std::uint32_t>(texts_.size() - 1);
}

void NamedArray::resize(std::size_t rows) {
    std::visit([&](auto& held) { held.resize(rows); }, values);
}

NamedArray array_of_cells(std::string name, std::span<const Cell> cells) {
    using Empty = std::monostate;
    if (holds_only<std::uint64_t>(cells)) {
        // A seed may be too large for any kind of number to keep its digits.
        if (std::ranges::any_of(cells, is_past_signed)) return {std::move(name), texts_in(cells)};
        return {std::move(name), numbers_in<std::int64_t>(cells)};
    }
    if (holds_only<float, Empty>(cells)) return {std::move(name), numbers_in<float>(cells)};
    if (holds_only<float, double, std::uint64_t, Empty>(cells)) return {std::move(name), numbers_in<double>(cells)};
    return {std::move(name), texts_in(cells)};
}

NamedArray array_for(const Column& column) {
    NamedArray array{std::string(column.name)};
    switch (column.type) {
        case Column::Type::count: array.values = std::vector<std::int64_t>(); break;
        case Column::Type::seconds: array.values = std::vector<double>(); break;
        case Column::Type::number:
        case Column::Type::angle: array.values = std::vector<float>(); break;
        case Column::Type::text: array.values = TextArray(); break;
        case Column::Type::buttons:
        case Column::Type::events: array.values = MaskArray(); break;
    }
    return array;
}

void fill(NamedArray& array, const Column& column, std::size_t first, std::span<const Frame* const> rows) {
    switch (column.type) {
        case Column::Type::count: return fill_numbers<std::int64_t>(array, first, rows, column.number);
        case Column::Type::seconds: return fill_numbers<double>(array, first, rows, column.number);
        case Column::Type::number:
        case Column::Type::angle:
            if (column.floats == nullptr) return fill_numbers<float>(array, first, rows, column.number);
            return column.floats(rows, std::get<std::vector<float>>(array.values).data() + first);
        case Column::Type::buttons:
            return fill_numbers<std::uint32_t>(array, first, rows, [](const Frame& row) { return row.buttons.bits(); });
        case Column::Type::events:
            return fill_numbers<std::uint32_t>(array, first, rows, [](const Frame& row) { return row.events.bits(); });
        case Column::Type::text:
            for (const Frame* row : rows) std::get<TextArray>(array.values).set(first++, column.text(*row));
    }
}

}  // namespace pmsim
