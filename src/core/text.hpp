#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Text helpers that no locale can change.
namespace pmsim {

/// Lowers ASCII letters only.
std::string lower_case(std::string_view text);

bool equal_ignoring_case(std::string_view a, std::string_view b);

std::string_view trimmed(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The shortest decimal that reads back to the same value.
std::string to_text(double value);
std::string to_text(float value);

/// The finite decimal number that is the whole of `text`, if it is one.
std::optional<double> parse_number(std::string_view text);

/// A user's text as a message shows it: in single quotes, on one line, and cut short if long.
std::string in_quotes(std::string_view text);

/// The games' text is in no known encoding, so all but printable ASCII becomes `?`.
std::string printable(std::string_view text);

/// "a, b or c".
std::string alternatives(std::span<const std::string_view> names);

/// "unknown cvar 'sv_gravty'; did you mean 'sv_gravity'?" With none near, it lists the names if they are few.
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> known);

/// The `name` of each row of a table.
template <class Table>
std::vector<std::string_view> names_of(const Table& table) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& row : table) names.emplace_back(row.name);
    return names;
}

}  // namespace pmsim
