#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace pmsim::expr {

struct Token {
    enum class Kind : std::uint8_t { number, name, text, symbol, end };

    Kind kind = Kind::end;
    std::string_view spelling;  ///< A text keeps its quotes.
    std::size_t position = 0;
};

class Lexer {
public:
    explicit Lexer(std::string_view source);

    [[nodiscard]] const Token& peek() const { return next_; }
    Token take();
    /// Takes the next token if it is spelt so.
    bool accept(std::string_view spelling);

    /// Throws `message`, with the source and a caret below it.
    [[noreturn]] void fail(std::size_t position, const std::string& message) const;

private:
    [[nodiscard]] Token scan(std::size_t position) const;

    std::string_view source_;
    Token next_;
};

}  // namespace pmsim::expr
