#include <algorithm>
#include <utility>

#include "pmsim/core/limits.hpp"
#include "pmsim/core/text.hpp"

#include "expr/lexer.hpp"
#include "expr/operations.hpp"
#include "expr/program.hpp"

namespace pmsim::expr {
namespace {

using Op = Instruction::Op;

/// Precedence climbing, straight to the stack machine's code.
class Compiler {
public:
    Compiler(std::string_view source, const Scope& scope) : lexer_(source), scope_(scope) { program_.source = source; }

    Program finish() && {
        program_.type = expression(Precedence::either);
        if (lexer_.peek().kind != Token::Kind::end) unexpected(lexer_.peek(), "an operator");
        if (comparison_end_ != program_.code.size()) {
            program_.found_length = program_.code.size();
            program_.found_type = program_.type;
        }
        return std::move(program_);
    }

private:
    Type expression(Precedence weakest) {
        const std::size_t position = lexer_.peek().position;
        Type left = prefixed(weakest);
        bool compared = false;
        for (const Operator* found = nullptr; (found = next_operator(weakest)) != nullptr; left = Type::number) {
            const Token token = lexer_.take();
            const bool compares = found->precedence == Precedence::comparison;
            if (compares && compared) lexer_.fail(token.position, "comparisons do not chain; join them with 'and'");
            compared = compares;
            const std::size_t left_length = program_.code.size();
            const auto stronger = static_cast<Precedence>(static_cast<int>(found->precedence) + 1);
            if (left == Type::text) {
                compare_texts(token, stronger, position);
            } else {
                number(stronger);
                emit({.op = Op::binary, .binary = found->apply});
            }
            if (compares && !reducing_) {
                program_.found_length = left_length;
                program_.found_type = left;
                comparison_end_ = program_.code.size();
            }
        }
        return left;
    }

    [[nodiscard]] const Operator* next_operator(Precedence weakest) const {
        const auto table = operators();
        const auto found = std::ranges::find(table, lexer_.peek().spelling, &Operator::name);
        return found != table.end() && found->precedence >= weakest ? &*found : nullptr;
    }

    void compare_texts(const Token& token, Precedence stronger, std::size_t left_position) {
        if (token.spelling != "==" && token.spelling != "!=") {
            lexer_.fail(left_position, "text can only be compared, with == or !=");
        }
        const std::size_t position = lexer_.peek().position;
        if (expression(stronger) != Type::text) lexer_.fail(position, "expected text in quotes, such as 'far'");
        emit({.op = Op::same_text});
        if (token.spelling == "!=") emit({.op = Op::unary, .unary = logical_not});
    }

    Type number(Precedence weakest) {
        const std::size_t position = lexer_.peek().position;
        const Type type = expression(weakest);
        if (type == Type::text) lexer_.fail(position, "expected a number, not text");
        return type;
    }

    Type prefixed(Precedence weakest) {
        if (depth_++ > limits::nesting) {
            lexer_.fail(lexer_.peek().position,
                        "the expression is nested past the limit of " + std::to_string(limits::nesting));
        }
        Type type = Type::number;
        if (weakest <= Precedence::negation && lexer_.accept("not")) {
            number(Precedence::negation);
            emit({.op = Op::unary, .unary = logical_not});
        } else if (lexer_.accept("-")) {
            type = number(Precedence::sign);
            emit({.op = Op::unary, .unary = negative});
        } else if (lexer_.accept("+")) {
            type = number(Precedence::sign);
        } else {
            type = primary();
        }
        --depth_;
        return type;
    }

    Type primary() {
        const Token token = lexer_.take();
        if (token.kind == Token::Kind::name) return lexer_.accept("(") ? call(token) : name(token);
        if (token.kind == Token::Kind::text) {
            emit({.op = Op::text, .index = program_.texts.size()});
            program_.texts.emplace_back(token.spelling.substr(1, token.spelling.size() - 2));
            return Type::text;
        }
        if (token.spelling == "(") {
            const Type type = expression(Precedence::either);
            if (!lexer_.accept(")")) unexpected(lexer_.peek(), "')'");
            return type;
        }
        const std::optional<double> value = parse_number(token.spelling);
        if (!value) unexpected(token, "a number, a name or '('");
        emit({.op = Op::number, .number = *value});
        return Type::number;
    }

    Type name(const Token& token) {
        const std::string lowered = lower_case(token.spelling);
        const Column* column = find_column(scope_.columns, lowered);
        const auto* event = std::ranges::find(event_table, lowered, &EventInfo::name);
        const bool is_event = has_rows() && event != event_table.end();
        const auto param = std::ranges::find(scope_.params, token.spelling);
        if (param != scope_.params.end()) {
            if ((column != nullptr || is_event) && lowered == token.spelling) {
                lexer_.fail(token.position,
                            in_quotes(lowered) + " is both a param and a column or event; rename the param");
            }
            emit({.op = Op::number, .number = scope_.param_value(param - scope_.params.begin())});
            return Type::number;
        }
        if (column != nullptr) return read(*column, token);
        if (!is_event)
            lexer_.fail(token.position, unknown_name(has_rows() ? "name" : "param", token.spelling, known_names()));
        emit({.op = Op::event, .index = static_cast<std::size_t>(event->event)});
        return Type::number;
    }

    Type read(const Column& column, const Token& token) {
        if (column.text != nullptr) {
            emit({.op = Op::text_column, .text_column = column.text});
            return Type::text;
        }
        if (column.number == nullptr) {
            lexer_.fail(token.position,
                        in_quotes(column.name) + " is a list; use an event's name, such as 'jump', by itself");
        }
        emit({.op = Op::column, .column = column.number});
        return column.type == Column::Type::number || column.type == Column::Type::angle ? Type::single : Type::number;
    }

    Type call(const Token& token) {
        const auto table = functions();
        const auto function = std::ranges::find(table, lower_case(token.spelling), &Function::name);
        if (function == table.end())
            lexer_.fail(token.position, unknown_name("function", token.spelling, names_of(table)));
        if (function->reduction) return aggregate(*function, token);
        for (std::size_t i = 0; i < function->arguments; ++i) {
            number(Precedence::either);
            end_argument(*function, i);
        }
        emit({.op = function->unary != nullptr ? Op::unary : Op::binary,
              .unary = function->unary,
              .binary = function->binary});
        return Type::number;
    }

    Type aggregate(const Function& function, const Token& token) {
        Aggregate result{*function.reduction};
        if (!has_rows())
            lexer_.fail(token.position, in_quotes(function.name) + " needs a run; only params can be used here");
        if (reducing_ && result.reduction != Reduction::start) {
            lexer_.fail(token.position, "only start() can stand inside another function over the run");
        }
        const bool was_reducing = std::exchange(reducing_, true);
        Code outer = std::exchange(program_.code, {});
        const bool picks_a_row = result.reduction >= Reduction::start;
        Type type = picks_a_row ? expression(Precedence::either) : number(Precedence::either);
        if (result.reduction == Reduction::mean || result.reduction == Reduction::count) type = Type::number;
        end_argument(function, 0);
        result.value = std::exchange(program_.code, {});
        if (function.arguments == 2) {
            number(Precedence::either);
            end_argument(function, 1);
        }
        result.condition = std::exchange(program_.code, std::move(outer));
        reducing_ = was_reducing;
        emit({.op = Op::tally, .index = program_.aggregates.size()});
        program_.aggregates.push_back(std::move(result));
        return type;
    }

    void end_argument(const Function& function, std::size_t index) {
        const std::string_view wanted = index + 1 == function.arguments ? ")" : ",";
        if (lexer_.accept(wanted)) return;
        const std::string count = function.arguments == 1 ? "one argument" : "two arguments";
        unexpected(lexer_.peek(), in_quotes(wanted) + " (" + std::string(function.name) + " takes " + count + ")");
    }

    void emit(const Instruction& instruction) {
        program_.code.push_back(instruction);
        if (instruction.op == Op::binary || instruction.op == Op::same_text) {
            --height_;
        } else if (instruction.op != Op::unary) {
            program_.stack_size = std::max(program_.stack_size, ++height_);
        }
    }

    [[noreturn]] void unexpected(const Token& token, const std::string& wanted) const {
        std::string message =
            "expected " + wanted + ", found " + (token.spelling.empty() ? "the end" : in_quotes(token.spelling));
        if (token.spelling == "=") message += "; compare with '=='";
        if (token.spelling == "&" || token.spelling == "|" || token.spelling == "!")
            message += "; write 'and', 'or' or 'not'";
        lexer_.fail(token.position, message);
    }

    [[nodiscard]] bool has_rows() const { return !scope_.columns.empty(); }

    [[nodiscard]] std::vector<std::string_view> known_names() const {
        std::vector<std::string_view> names(scope_.params.begin(), scope_.params.end());
        if (!has_rows()) return names;
        for (const Column& column : scope_.columns) names.push_back(column.name);
        for (const EventInfo& event : event_table) names.push_back(event.name);
        return names;
    }

    Lexer lexer_;
    const Scope& scope_;
    Program program_;
    std::size_t depth_ = 0;
    std::size_t height_ = 0;
    std::size_t comparison_end_ = 0;
    bool reducing_ = false;
};

}  // namespace

Program compile(std::string_view source, const Scope& scope) { return Compiler(source, scope).finish(); }

}  // namespace pmsim::expr
