#include <algorithm>
#include <cmath>
#include <utility>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

#include "core/entity_fields.hpp"
#include "core/text.hpp"
#include "expr/lexer.hpp"
#include "expr/operations.hpp"
#include "expr/program.hpp"

namespace pmsim::expr {
namespace {

using Op = Instruction::Op;

/// What is known of a part of the expression while it is compiled.
struct Part {
    Type type = Type::number;
    Scale scale = Scale::wide;
    bool is_constant = false;
    const Column* text_column = nullptr;  ///< The one that a text comes from.
    std::optional<Token> quoted;          ///< Or else the text as written.
    std::optional<Limit> limit;
    std::vector<std::string_view> states;  ///< All that the text can be, if it is an entity's state.
};

std::string_view unquoted(const Token& text) { return text.spelling.substr(1, text.spelling.size() - 2); }

Part part_for(const Column& column) {
    if (column.text != nullptr) return {.type = Type::text, .text_column = &column};
    if (column.type == Column::Type::angle) return {Type::single, Scale::single_angle};
    return column.type == Column::Type::number ? Part{Type::single, Scale::single} : Part{};
}

Scale scale_of_call(const Function& function, Scale argument) {
    if (function.name == "atan2") return Scale::wide_angle;
    return function.name == "abs" && is_single(argument) ? Scale::single : Scale::wide;
}

/// Precedence climbing, straight to the stack machine's code.
class Compiler {
public:
    Compiler(std::string_view source, const Scope& scope) : lexer_(source), scope_(scope) { program_.source = source; }

    Program finish() && {
        const Part whole = expression(Precedence::either);
        program_.type = whole.type;
        program_.scale = whole.scale;
        if (lexer_.peek().kind != Token::Kind::end) unexpected(lexer_.peek(), "an operator");
        if (comparison_end_ != program_.code.size()) {
            program_.found_length = program_.code.size();
            program_.found_type = program_.type;
        }
        return std::move(program_);
    }

private:
    Part expression(Precedence weakest) {
        const std::size_t position = lexer_.peek().position;
        Part left = prefixed(weakest);
        bool compared = false;
        while (const Operator* found = next_operator(weakest)) {
            const Token token = lexer_.take();
            const bool compares = found->precedence == Precedence::comparison;
            if (compares && compared) lexer_.fail(token.position, "comparisons do not chain; join them with 'and'");
            compared = compares;
            const std::size_t left_length = program_.code.size();
            const auto stronger = static_cast<Precedence>(static_cast<int>(found->precedence) + 1);
            Part right;
            if (left.type == Type::text) {
                compare_texts(left, token, stronger, position);
            } else {
                right = number(stronger);
                if (compares) match_widths(left, right, left_length);
                emit({.op = Op::binary, .binary = found->apply});
            }
            if (compares && !reducing_) {
                program_.found_length = left_length;
                program_.found_type = left.type;
                comparison_end_ = program_.code.size();
            }
            const bool was_constant = left.is_constant;
            left = {.is_constant = was_constant && right.is_constant};
            if (compares && right.is_constant && reducing_ && !was_constant) {
                const std::string_view source = program_.source;
                const std::string subject(trimmed(source.substr(position, token.position - position)));
                left.limit = Limit{subject, left_length, constant_from(left_length), found->apply};
            }
        }
        return left;
    }

    /// A number beside a 32-bit value is rounded as that was, so that it equals what a trace prints.
    void match_widths(const Part& left, const Part& right, std::size_t left_length) {
        const Instruction round{.op = Op::unary, .unary = as_single};
        if (is_single(left.scale) && right.is_constant) emit(round);
        if (is_single(right.scale) && left.is_constant)
            program_.code.insert(program_.code.begin() + static_cast<std::ptrdiff_t>(left_length), round);
    }

    /// The value of the constant whose code lies between `start` and the comparison that was just emitted.
    [[nodiscard]] double constant_from(std::size_t start) const {
        std::vector<double> stack;
        for (const Instruction& step : std::span(program_.code).subspan(start, program_.code.size() - 1 - start)) {
            if (step.op == Op::number) stack.push_back(step.number);
            if (step.op == Op::unary) stack.back() = step.unary(stack.back());
            if (step.op != Op::binary) continue;
            const double right = stack.back();
            stack.pop_back();
            stack.back() = step.binary(stack.back(), right);
        }
        return stack.back();
    }

    [[nodiscard]] const Operator* next_operator(Precedence weakest) const {
        const auto table = operators();
        const auto found = std::ranges::find(table, lexer_.peek().spelling, &Operator::name);
        return found != table.end() && found->precedence >= weakest ? &*found : nullptr;
    }

    void compare_texts(const Part& left, const Token& token, Precedence stronger, std::size_t left_position) {
        if (token.spelling != "==" && token.spelling != "!=") {
            lexer_.fail(left_position, "text can only be compared, with == or !=");
        }
        const std::size_t position = lexer_.peek().position;
        const Part right = expression(stronger);
        if (right.type != Type::text) lexer_.fail(position, "expected text in quotes, such as 'far'");
        if (right.quoted) check_possible(left, *right.quoted);
        if (left.quoted) check_possible(right, *left.quoted);
        emit({.op = Op::same_text});
        if (token.spelling == "!=") emit({.op = Op::unary, .unary = logical_not});
    }

    /// Refuses a text that the other side can never hold, as the comparison would then come out the same in any run.
    void check_possible(const Part& other, const Token& quoted) {
        const std::string_view text = unquoted(quoted);
        if (!other.states.empty() && std::ranges::count(other.states, text) == 0)
            lexer_.fail(quoted.position, "expected a state of that entity, " + alternatives(other.states) + ", found " +
                                             in_quotes(text));
        if (other.text_column == nullptr) return;
        const Column& column = *other.text_column;
        if (!column.choices.empty() && std::ranges::count(column.choices, text) == 0)
            lexer_.fail(quoted.position, unknown_name(column.name, text, column.choices));
        if (!column.names_a_shape || text.empty()) return;
        program_.shapes.emplace_back(text);
        if (scope_.shapes == nullptr || std::ranges::binary_search(*scope_.shapes, text)) return;
        const std::vector<std::string_view> names(scope_.shapes->begin(), scope_.shapes->end());
        lexer_.fail(quoted.position,
                    unknown_name("shape", text, names) + (names.empty() ? "; no solid has a name" : ""));
    }

    Part number(Precedence weakest) {
        const std::size_t position = lexer_.peek().position;
        Part part = expression(weakest);
        if (part.type == Type::text) lexer_.fail(position, "expected a number, not text");
        return part;
    }

    Part prefixed(Precedence weakest) {
        if (depth_++ > limits::nesting) {
            lexer_.fail(lexer_.peek().position,
                        "the expression is nested past the limit of " + std::to_string(limits::nesting));
        }
        Part part;
        if (weakest <= Precedence::negation && lexer_.accept("not")) {
            number(Precedence::negation);
            emit({.op = Op::unary, .unary = logical_not});
        } else if (lexer_.accept("-")) {
            part = number(Precedence::sign);
            part.limit.reset();
            emit({.op = Op::unary, .unary = negative});
        } else if (lexer_.accept("+")) {
            part = number(Precedence::sign);
        } else {
            part = primary();
        }
        --depth_;
        return part;
    }

    Part primary() {
        const Token token = lexer_.take();
        if (token.kind == Token::Kind::name) return lexer_.accept("(") ? call(token) : name(token);
        if (token.kind == Token::Kind::text) {
            emit({.op = Op::text, .index = program_.texts.size()});
            program_.texts.emplace_back(unquoted(token));
            return {.type = Type::text, .quoted = token};
        }
        if (token.spelling == "(") {
            Part part = expression(Precedence::either);
            if (!lexer_.accept(")")) unexpected(lexer_.peek(), "')'");
            return part;
        }
        const std::optional<double> value = parse_number(token.spelling);
        if (!value) unexpected(token, "a number, a name or '('");
        return constant(*value);
    }

    Part constant(double value) {
        emit({.op = Op::number, .number = value});
        return {.is_constant = true};
    }

    Part name(const Token& token) {
        const std::string lowered = lower_case(token.spelling);
        const Column* column = find_column(scope_.columns, lowered);
        const auto* event = std::ranges::find(event_table, lowered, &EventInfo::name);
        const bool is_event = has_rows() && event != event_table.end();
        const auto param = std::ranges::find(scope_.params, token.spelling);
        if (param != scope_.params.end()) {
            // Scenarios that are older than a map's events may have params of those names, and keep them.
            if ((column != nullptr || (is_event && !is_map_event(event->event))) && lowered == token.spelling) {
                lexer_.fail(token.position,
                            in_quotes(lowered) + " is both a param and a column or event; rename the param");
            }
            return constant(scope_.param_value(param - scope_.params.begin()));
        }
        if (column != nullptr) return read(*column, token);
        if (!is_event)
            lexer_.fail(token.position, unknown_name(has_rows() ? "name" : "param", token.spelling, known_names()));
        if (!reducing_) program_.current_events.add(event->event);
        emit({.op = Op::event, .index = static_cast<std::size_t>(event->event)});
        return {};
    }

    Part read(const Column& column, const Token& token) {
        if (column.text == nullptr && column.number == nullptr) {
            lexer_.fail(token.position,
                        in_quotes(column.name) + " is a list; use an event's name, such as 'jump', by itself");
        }
        emit({.op = column.text != nullptr ? Op::text_column : Op::column,
              .is_known_in_row_0 = column.is_known_in_row_0,
              .column = column.number,
              .text_column = column.text});
        return part_for(column);
    }

    Part call(const Token& token) {
        const auto table = functions();
        const auto function = std::ranges::find(table, lower_case(token.spelling), &Function::name);
        if (function == table.end()) return ask_entity(token);
        if (function->reduction) return aggregate(*function, token);
        Part result{.is_constant = true};
        for (std::size_t i = 0; i < function->arguments; ++i) {
            const Part argument = number(Precedence::either);
            result.scale = scale_of_call(*function, argument.scale);
            result.is_constant = result.is_constant && argument.is_constant;
            end_argument(*function, i);
        }
        emit({.op = function->unary != nullptr ? Op::unary : Op::binary,
              .unary = function->unary,
              .binary = function->binary});
        return result;
    }

    Part ask_entity(const Token& function) {
        std::vector<std::string> names;
        names.reserve(entity_fields.size());
        for (const EntityField& field : entity_fields)
            names.push_back(std::string(entity_function_prefix).append(field.name));
        const auto found = std::ranges::find(names, lower_case(function.spelling));
        if (found == names.end()) {
            std::vector<std::string_view> known = names_of(functions());
            known.insert(known.end(), names.begin(), names.end());
            lexer_.fail(function.position, unknown_name("function", function.spelling, known));
        }
        if (!has_rows())
            lexer_.fail(function.position, in_quotes(*found) + " needs a run; only params can be used here");
        const Token name = lexer_.take();
        if (name.kind != Token::Kind::text) unexpected(name, "an entity's name in quotes, such as 'lift'");
        if (!lexer_.accept(")")) unexpected(lexer_.peek(), "')'");

        AskedEntity entity = entity_named(name);
        const EntityField& field = entity_fields[found - names.begin()];
        emit({.op = Op::entity, .index = entity.position, .entity_field = field.number});
        if (field.number == nullptr) return {.type = Type::text, .states = std::move(entity.states)};
        return part_for({.type = field.type});
    }

    [[nodiscard]] AskedEntity entity_named(const Token& name) const {
        if (!scope_.find_entity) lexer_.fail(name.position, "there are no entities to ask about here");
        try {
            return scope_.find_entity(unquoted(name));
        } catch (const Error& error) {
            lexer_.fail(name.position, error.what());
        }
    }

    Part aggregate(const Function& function, const Token& token) {
        Aggregate result{.reduction = *function.reduction, .first_needed = program_.aggregates.size()};
        if (!has_rows())
            lexer_.fail(token.position, in_quotes(function.name) + " needs a run; only params can be used here");
        if (reducing_ && result.reduction != Reduction::start) {
            lexer_.fail(token.position, "only start() can stand inside another function over the run");
        }
        const bool was_reducing = std::exchange(reducing_, true);
        Code outer = std::exchange(program_.code, {});
        const bool picks_a_row = result.reduction >= Reduction::start;
        Part part = picks_a_row ? expression(Precedence::either) : number(Precedence::either);
        const bool is_alone = result.first_needed == program_.aggregates.size();
        if (result.reduction == Reduction::count && is_alone && part.limit && !std::isnan(part.limit->number))
            result.limit = part.limit;
        if (result.reduction == Reduction::mean || result.reduction == Reduction::count) part = {};
        part.is_constant = false;
        part.limit.reset();
        end_argument(function, 0);
        result.value = std::exchange(program_.code, {});
        if (function.arguments == 2) {
            number(Precedence::either);
            end_argument(function, 1);
        }
        result.condition = std::exchange(program_.code, std::move(outer));
        result.source =
            trimmed(std::string_view(program_.source).substr(token.position, lexer_.peek().position - token.position));
        result.is_known_in_row_0 = std::ranges::all_of(result.value, &Instruction::is_known_in_row_0);
        reducing_ = was_reducing;
        emit({.op = Op::tally, .is_known_in_row_0 = result.is_known_in_row_0, .index = program_.aggregates.size()});
        program_.aggregates.push_back(std::move(result));
        return part;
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
