#include <algorithm>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "formats/actionmap/profile_reader.hpp"

namespace pmsim {
namespace {

constexpr std::string_view declaration_word = "DECL_ACTION";

/// Each comment becomes spaces, so that every line keeps its number.
std::string without_comments(std::string_view source) {
    std::string text(source);
    for (std::size_t at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1)) {
        const bool is_block = text[at + 1] == '*';
        if (!is_block && text[at + 1] != '/') continue;
        const std::size_t mark = text.find(is_block ? "*/" : "\n", at + 2);
        const std::size_t end = mark == std::string::npos ? text.size() : mark + (is_block ? 2 : 0);
        std::ranges::replace_if(std::span(text).subspan(at, end - at), [](char c) { return c != '\n'; }, ' ');
    }
    return text;
}

/// Takes "DECL_ACTION(name)" off the front of a line. Empty if that is not there.
std::string_view take_declaration(std::string_view& line) {
    if (!line.starts_with(declaration_word)) return {};
    const std::string_view rest = trimmed(line.substr(declaration_word.size()));
    const std::size_t close = rest.find(')');
    if (!rest.starts_with('(') || close == std::string_view::npos) return {};
    const std::string_view name = trimmed(rest.substr(1, close - 1));
    if (!name.empty()) line = rest.substr(std::min(rest.find_first_not_of(" \t;", close + 1), rest.size()));
    return name;
}

}  // namespace

std::vector<std::string> parse_action_list(std::string_view text, std::string_view name) {
    const std::string code = without_comments(text);
    std::vector<std::string> actions;
    std::size_t number = 0;
    for (std::string_view line : split(code, '\n')) {
        ++number;
        line = trimmed(line);
        while (!line.empty() && !line.starts_with('#')) {
            const std::string_view action = take_declaration(line);
            if (action.empty()) {
                throw Error(fmt::format("{}: line {}: expected {}(name), found {}", name, number, declaration_word,
                                        in_quotes(line)));
            }
            actions.push_back(lower_case(action));
        }
    }
    return actions;
}

}  // namespace pmsim
