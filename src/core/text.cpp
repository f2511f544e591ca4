#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/lexical.hpp"

namespace pmsim {
namespace {

constexpr std::size_t longest_shown = 60;

constexpr auto lower_letter = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };

template <class Number>
std::string shortest_decimal(Number value) {
    if (value == 0) return "0";
    const bool plain = std::abs(value) >= Number{1} / 16384 && std::abs(value) < static_cast<Number>(1e16);
    std::array<char, 40> buffer{};
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format).ptr};
}

/// Letters added, dropped, changed or swapped with a neighbour.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

constexpr std::size_t unlike = std::numeric_limits<std::size_t>::max();

/// A name that holds the other whole ("gravity", "sv_gravity") counts as nearly as close as one slip of a finger.
/// Any other is `unlike` once more than a third of its letters are wrong.
std::size_t unlikeness(std::string_view typed, std::string_view known) {
    const std::string a = lower_case(typed.substr(0, longest_shown));
    const std::string b = lower_case(known.substr(0, longest_shown));
    const auto [shorter, longer] = std::minmax({a.size(), b.size()});
    const std::size_t distance = edit_distance(a, b);
    if (shorter >= 3 && (a.find(b) != std::string::npos || b.find(a) != std::string::npos))
        return std::min(100 * distance, 100 + distance);
    return 3 * distance <= longer + 1 ? 100 * distance : unlike;
}

std::string suggestion(std::string_view name, std::span<const std::string_view> known) {
    const auto nearest = std::ranges::min_element(known, {}, [&](auto other) { return unlikeness(name, other); });
    if (nearest == known.end() || unlikeness(name, *nearest) == unlike) return "";
    return "; did you mean " + in_quotes(*nearest) + "?";
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    std::ranges::transform(lowered, lowered.begin(), lower_letter);
    return lowered;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
        pieces.push_back(text.substr(0, end));
    }
    pieces.push_back(text);
    return pieces;
}

std::string to_text(double value) { return shortest_decimal(value); }

std::string to_text(float value) { return shortest_decimal(value); }

std::optional<double> parse_number(std::string_view text) {
    text = without_plus(text);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::string in_quotes(std::string_view text) {
    std::size_t size = std::min(text.size(), longest_shown);
    while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;  // Not within a UTF-8 letter.
    return "'" + on_one_line(text.substr(0, size)) + (size < text.size() ? "...'" : "'");
}

std::string printable(std::string_view text) {
    std::string shown(text);
    for (char& letter : shown) letter = letter >= ' ' && letter <= '~' ? letter : '?';
    return shown;
}

std::string alternatives(std::span<const std::string_view> names) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
        text += names[i];
    }
    return text;
}

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> known) {
    constexpr std::size_t most_listed = 16;
    std::string help = suggestion(name, known);
    if (help.empty() && !known.empty() && known.size() <= most_listed)
        help = "; expected " + on_one_line(alternatives(known));
    return "unknown " + std::string(what) + " " + in_quotes(name) + help;
}

}  // namespace pmsim
