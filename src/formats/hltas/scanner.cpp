#include "formats/hltas/scanner.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"

namespace pmsim::hltas {
namespace {

constexpr std::string_view digits = "0123456789";

/// The first position from `from` that holds none of `letters`.
std::size_t past(std::string_view text, std::size_t from, std::string_view letters) {
    return std::min(text.find_first_not_of(letters, from), text.size());
}

std::size_t past_one(std::string_view text, std::size_t from, std::string_view letters) {
    return past(text.substr(0, from + 1), from, letters);
}

}  // namespace

bool Scanner::is_blank() const { return trimmed(rest_).empty(); }

bool Scanner::take(std::string_view text) { return rest_.starts_with(text) && !take_first(text.size()).empty(); }

bool Scanner::take_gap() { return !take_first(past(rest_, 0, " \t")).empty(); }

std::string_view Scanner::take_name() {
    return take_first(past(rest_, 0, "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"));
}

std::string_view Scanner::take_until(char end) { return take_first(std::min(rest_.find(end), rest_.size())); }

std::optional<std::uint32_t> Scanner::take_count() {
    if (past_one(rest_, 0, digits.substr(1)) == 0) return std::nullopt;
    return integer<std::uint32_t>("a count of at most 4294967295");
}

void Scanner::expect(std::string_view text, std::string_view what) {
    if (!take(text)) fail(what);
}

void Scanner::expect_gap(std::string_view before_what) {
    if (!take_gap()) fail(fmt::format("a space and {}", before_what));
}

void Scanner::expect_end() const {
    if (!is_blank()) fail("the end of the line");
}

float Scanner::number(std::string_view what) {
    const std::size_t length = number_length();
    if (length == 0) fail(what);
    const std::string_view text = rest_.substr(0, length).substr(past_one(rest_, 0, "+"));
    float value = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc{}) {
        // Out of range is also what a number too small for a float gives, and that one is 0.
        const std::optional<double> wide = parse_number(text);
        const bool is_tiny = wide ? std::abs(*wide) < 1 : text.find('-', 1) != std::string_view::npos;
        if (!is_tiny) fail(fmt::format("{} that fits a 32-bit float", what));
    }
    take_first(length);
    return value;
}

std::uint32_t Scanner::count(std::string_view what) {
    const std::optional<std::uint32_t> value = take_count();
    if (!value) fail(fmt::format("{} (1 or more, with no leading zero)", what));
    return *value;
}

int Scanner::digit(int highest, std::string_view what) {
    if (past_one(rest_, 0, digits.substr(0, highest + 1)) == 0) fail(fmt::format("{} from 0 to {}", what, highest));
    return take_first(1).front() - '0';
}

void Scanner::fail(std::string_view expected) const {
    throw Error(
        fmt::format("expected {}, found {}", expected, rest_.empty() ? "the end of the line" : in_quotes(rest_)));
}

std::size_t Scanner::number_length() const {
    const std::size_t start = past_one(rest_, 0, "+-");
    const std::size_t point = past(rest_, start, digits);
    const std::size_t fraction = past_one(rest_, point, ".");
    const std::size_t end = past(rest_, fraction, digits);
    if (point == start && end == fraction) return 0;
    if (past_one(rest_, end, "eE") == end) return end;
    const std::size_t exponent = past_one(rest_, end + 1, "+-");
    const std::size_t exponent_end = past(rest_, exponent, digits);
    return exponent_end > exponent ? exponent_end : end;
}

std::string_view Scanner::take_first(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return taken;
}

}  // namespace pmsim::hltas
