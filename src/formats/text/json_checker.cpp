#include "formats/text/json_checker.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "pmsim/core/limits.hpp"

#include "core/text.hpp"

namespace pmsim {
namespace {

/// The library's token runs from the start of the last string or number up to the fault.
bool is_broken_string(const std::string& token) {
    if (!token.starts_with('"')) return false;
    try {
        Json first_value;
        std::istringstream stream(token);
        stream >> first_value;
        return false;
    } catch (const Json::exception&) {
        return true;
    }
}

std::string_view json_word_at(std::string_view text, std::size_t index) {
    constexpr std::string_view breaks = " \t\r\n,:[]{}";
    const std::size_t start = text.substr(0, index).find_last_of(breaks) + 1;
    const std::size_t end = std::max(text.find_first_of(breaks, index), index + 1);
    return trimmed(text.substr(start, end - start));
}

}  // namespace

bool JsonChecker::key(string_t& name) {
    last_ = Event::key;
    if (checked_ == CheckedKeys::outermost && depth() > 1) return true;
    Level& level = levels_.back();
    const auto [stored, is_new] = level.keys.insert(name);
    level.last_key = &*stored;
    if (!is_new) fail(here(), fmt::format("the key {} is given twice", in_quotes(name)));
    if (level.keys.size() > limits::keys_in_object)
        fail(here(), fmt::format("the object is past the limit of {} keys", limits::keys_in_object));
    return true;
}

bool JsonChecker::parse_error(std::size_t position, const std::string& token, const Json::exception& error) {
    constexpr int number_overflow = 406;
    const bool is_at_end = position > text().size();
    const std::size_t fault = std::max<std::size_t>(std::min(position, text().size()), 1) - 1;
    if (error.id == number_overflow) fail(fault, fmt::format("the number {} is not finite", in_quotes(token)));

    const bool is_in_string = is_broken_string(token);
    if (!is_in_string && !is_at_end && closes_after_comma(fault))
        fail(text().rfind(',', fault), "a trailing comma, which JSON does not allow");

    constexpr std::string_view sound_string =
        R"(a string in UTF-8 that is closed on its line, with \\ for a backslash and \t for a tab)";
    const std::string_view word = is_in_string || unquoted_json_string(token) ? token : json_word_at(text(), fault);
    fail(fault,
         fmt::format("not valid JSON{}: expected {}, found {}", place(), is_in_string ? sound_string : expected(),
                     is_at_end ? "the end of the file" : in_quotes(word)));
    return false;
}

bool JsonChecker::open(char closer) {
    last_ = Event::opening;
    levels_.emplace_back().closer = closer;
    if (depth() > limits::nesting)
        fail(here(), fmt::format("the JSON is nested past the limit of {}", limits::nesting));
    return true;
}

bool JsonChecker::close() {
    levels_.pop_back();
    return note_value();
}

/// After a value, the right bracket is wrong only if a comma came between, or if it cuts a word short.
bool JsonChecker::closes_after_comma(std::size_t fault) const {
    if (levels_.empty() || last_ != Event::value || text()[fault] != levels_.back().closer) return false;
    return json_word_at(text(), fault).size() == 1 || text().substr(0, fault).ends_with("*/");
}

std::string JsonChecker::place() const {
    const auto keyed =
        std::find_if(levels_.rbegin(), levels_.rend(), [](const Level& level) { return level.last_key; });
    return keyed == levels_.rend() ? "" : " after the key " + in_quotes(*keyed->last_key);
}

std::string_view JsonChecker::expected() const {
    const bool follows_value = last_ == Event::value;
    if (levels_.empty()) return follows_value ? "the end of the file" : "a value";
    if (levels_.back().closer == ']') return follows_value ? "',' and a value, or ']'" : "a value or ']'";
    if (last_ == Event::key) return "':' and a value";
    return follows_value ? "',' and a key in double quotes, or '}'" : "a key in double quotes or '}'";
}

}  // namespace pmsim
