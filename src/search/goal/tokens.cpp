#include "search/goal/tokens.hpp"

#include <algorithm>
#include <memory>

namespace pmsim::search {

std::vector<expr::Token> tokens_of(const Expression& expression) {
    std::vector<expr::Token> tokens;
    for (expr::Lexer lexer(expression.text()); lexer.peek().kind != expr::Token::Kind::end;)
        tokens.push_back(lexer.take());
    return tokens;
}

std::size_t position_of(Tokens tokens, std::initializer_list<std::string_view> spellings) {
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view spelling = tokens[i].spelling;
        if (depth == 0 && std::ranges::count(spellings, spelling) > 0) return i;
        if (spelling == "(") ++depth;
        if (spelling == ")") --depth;
    }
    return tokens.size();
}

std::vector<Tokens> split_at(Tokens tokens, std::string_view joint) {
    std::vector<Tokens> parts;
    while (!tokens.empty()) {
        const std::size_t end = position_of(tokens, {joint});
        parts.push_back(tokens.first(end));
        tokens = tokens.subspan(std::min(end + 1, tokens.size()));
    }
    return parts;
}

std::string text_of(Tokens tokens) {
    return {std::to_address(tokens.front().spelling.begin()), std::to_address(tokens.back().spelling.end())};
}

}  // namespace pmsim::search
