#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The spelling of names and numbers, where several readers must agree on it.
namespace pmsim {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Bytes above 127 count as letters, so that a param may have an accent.
constexpr bool is_name_part(char letter) {
    return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter & 0x80) != 0;
}

/// Whether `name` stands in `text` by itself, and not as a part of a longer name.
bool mentions(std::string_view text, std::string_view name);

/// People write a plus sign before a number, and `std::from_chars` takes none.
constexpr std::string_view without_plus(std::string_view number) {
    return number.substr(number.starts_with('+') && !number.starts_with("+-") ? 1 : 0);
}

/// Nothing unless `text` is digits alone. It is exact where a double would not be.
std::optional<std::uint64_t> parse_whole(std::string_view text);

/// Whether a spreadsheet would run the text, so that CSV guards it with an apostrophe. One that already starts with
/// apostrophes gets another, so that taking the guard off gives it back.
constexpr bool needs_guard(std::string_view text) {
    const std::size_t start = text.find_first_not_of("' \t\r\n");
    return start != std::string_view::npos && text.find_first_of("=+-@") == start;
}

/// Control characters become spaces, so that a user's text keeps to its line.
std::string on_one_line(std::string_view text);

}  // namespace pmsim
