#include "formats/table/text_row.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/lexical.hpp"
#include "core/text.hpp"

namespace pmsim {
namespace {

template <class Number>
std::optional<Number> decimal_from(std::string_view text) {
    text = without_plus(text);
    Number value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size()) return std::nullopt;
    if (error == std::errc{}) return std::isfinite(value) ? std::optional(value) : std::nullopt;
    // A trace in 64-bit floats may hold a number too small for 32.
    const std::optional<double> wide = parse_number(text);
    return wide && std::abs(*wide) < 1 ? std::optional(static_cast<Number>(*wide)) : std::nullopt;
}

}  // namespace

template <class Number>
std::optional<Number> TextRow::number(std::size_t column) const {
    if (const std::optional<Number> value = decimal_from<Number>(text(column))) return value;
    std::string cell = lower_case(trimmed(text(column)));
    if (cell == "true" || cell == "false") return cell == "true" ? Number{1} : Number{0};
    if (decimal_comma) std::ranges::replace(cell, ',', '.');
    return decimal_from<Number>(cell);
}

template std::optional<float> TextRow::number(std::size_t column) const;
template std::optional<double> TextRow::number(std::size_t column) const;

TextRow::Span TextRow::store(std::string_view text) {
    const Span span{static_cast<std::uint32_t>(bytes.size()), static_cast<std::uint32_t>(text.size())};
    bytes += text;
    return span;
}

std::string TextRow::not_a_number(std::size_t column, std::string_view name) const {
    const std::string found = text(column).empty() ? "an empty cell" : in_quotes(text(column));
    return "line " + std::to_string(line) + ": column " + in_quotes(name) + ": expected a number, found " + found;
}

}  // namespace pmsim
