#include "sweep/table/varied_value.hpp"

#include <nlohmann/json.hpp>

#include "pmsim/core/error.hpp"

#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/text/json.hpp"

namespace pmsim {
namespace {

std::optional<Json> json_if_valid(const std::string& text) {
    if (!Json::accept(text)) return std::nullopt;
    try {
        return std::optional<Json>(std::in_place, parse_json(text, ""));
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// The reader joins a list's items, so a list or an object is taken from the row's own text.
std::optional<std::string> structured_member(const TableReader& reader, std::size_t column) {
    if (reader.raw().find_first_of("[{", 1) == std::string_view::npos) return std::nullopt;
    const Json row = json_if_valid(std::string(reader.raw())).value_or(Json());
    const auto member = row.find(reader.columns()[column]);
    return member != row.end() && member->is_structured() ? std::optional(json_text(*member)) : std::nullopt;
}

}  // namespace

Cell varied_cell(const std::string& value) {
    // A seed may have more digits than a double holds.
    if (const std::optional<std::uint64_t> whole = parse_whole(value)) return *whole;
    if (const std::optional<double> number = parse_number(value)) return *number;
    return unquoted_json_string(value).value_or(value);
}

std::optional<std::string> json_literal(const std::string& value) {
    if (value == "true" || value == "false" || value == "null") return value;
    const std::optional<Json> parsed = value.find_first_of("[{") == 0 ? json_if_valid(value) : std::nullopt;
    return parsed ? std::optional(json_text(*parsed)) : std::nullopt;
}

std::string read_varied(const TableReader& reader, std::size_t column) {
    std::string text(reader.text(column));
    if (reader.layout().format != Format::csv) {
        if (std::optional<std::string> structured = structured_member(reader, column)) return std::move(*structured);
    }
    if (reader.is_string(column)) return json_string(text);
    if (text.empty()) return "null";
    if (equal_ignoring_case(text, "true") || equal_ignoring_case(text, "false")) return lower_case(text);
    const std::optional<double> number = is_zero_padded(text) ? std::nullopt : reader.row().number<double>(column);
    if (number) return parse_whole(text) ? text : to_text(*number + 0.0);
    return json_literal(text) ? text : json_string(text);
}

std::string varied_label(const std::string& value) {
    const Cell cell = varied_cell(value);
    if (const auto* whole = std::get_if<std::uint64_t>(&cell)) return std::to_string(*whole);
    if (const auto* number = std::get_if<double>(&cell)) return to_text(*number + 0.0);
    const auto& text = std::get<std::string>(cell);
    return text.empty() ? "null" : json_literal(text).value_or(text);
}

bool is_zero_padded(std::string_view text) { return text.size() > 1 && text[0] == '0' && is_digit(text[1]); }

}  // namespace pmsim
