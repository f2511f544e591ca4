#include "expr/lexer.hpp"

#include <algorithm>
#include <utility>

#include "pmsim/core/error.hpp"

#include "core/lexical.hpp"

namespace pmsim::expr {
namespace {

std::size_t number_length(std::string_view rest) {
    std::size_t size = 1;
    const auto is_exponent_sign = [&] {
        return (rest[size] == '-' || rest[size] == '+') && (rest[size - 1] == 'e' || rest[size - 1] == 'E');
    };
    while (size < rest.size() && (is_name_part(rest[size]) || rest[size] == '.' || is_exponent_sign())) ++size;
    return size;
}

}  // namespace

Lexer::Lexer(std::string_view source) : source_(source), next_(scan(0)) {}

Token Lexer::take() { return std::exchange(next_, scan(next_.position + next_.spelling.size())); }

bool Lexer::accept(std::string_view spelling) {
    if (next_.spelling != spelling) return false;
    take();
    return true;
}

Token Lexer::scan(std::size_t position) const {
    position = std::min(source_.find_first_not_of(" \t\r\n", position), source_.size());
    const std::string_view rest = source_.substr(position);
    const auto token = [&](Token::Kind kind, std::size_t size) { return Token{kind, rest.substr(0, size), position}; };
    if (rest.empty()) return token(Token::Kind::end, 0);
    if (is_digit(rest[0]) || rest[0] == '.') return token(Token::Kind::number, number_length(rest));
    if (is_name_part(rest[0]))
        return token(Token::Kind::name, std::ranges::find_if_not(rest, is_name_part) - rest.begin());
    if (rest[0] == '\'' || rest[0] == '"') {
        const std::size_t close = rest.find(rest[0], 1);
        if (close == std::string_view::npos) fail(position, "this quote is never closed");
        return token(Token::Kind::text, close + 1);
    }
    const bool pair =
        rest.size() > 1 && rest[1] == '=' && std::string_view("<>=!").find(rest[0]) != std::string_view::npos;
    return token(Token::Kind::symbol, pair ? 2 : 1);
}

void Lexer::fail(std::size_t position, const std::string& message) const {
    constexpr std::size_t context = 100;
    const std::size_t first = position - std::min(position, context);
    const std::string shown = on_one_line(source_.substr(first, 2 * context));
    const auto letters =
        std::ranges::count_if(source_.substr(first, position - first), [](char c) { return (c & 0xC0) != 0x80; });
    throw Error(message + "\n  " + shown + "\n  " + std::string(letters, ' ') + "^");
}

}  // namespace pmsim::expr
