#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "pmsim/expr/expression.hpp"

#include "expr/lexer.hpp"

// Taking apart an expression that has compiled.
namespace pmsim::search {

using Tokens = std::span<const expr::Token>;

std::vector<expr::Token> tokens_of(const Expression& expression);

/// Of the first of `spellings` that stands outside any brackets opened here, or else the size.
std::size_t position_of(Tokens tokens, std::initializer_list<std::string_view> spellings);

/// The parts between each `joint` that stands outside any brackets.
std::vector<Tokens> split_at(Tokens tokens, std::string_view joint);

std::string text_of(Tokens tokens);

}  // namespace pmsim::search
