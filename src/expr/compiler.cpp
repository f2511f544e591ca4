#include <algorithm>
#include <array>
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

Part result_of_call(const Function& function, std::span<const Part> arguments) {
    Part result{.is_constant = std::ranges::all_of(arguments, &Part::is_constant)};
    const bool picks_one = function.name == "max" || function.name == "min";
    const bool are_single = std::ranges::all_of(arguments, is_single, &Part::scale);
    if (function.name == "atan2") result.scale = Scale::wide_angle;
    if ((function.name == "abs" || picks_one) && are_single) result.scale = Scale::single;
    if (picks_one && std::ranges::count(arguments, Type::single, &Part::type) == 2) result.type = Type::single;
    return result;
}

/// Of the call whose opening bracket `lexer` has just passed.
std::size_t count_arguments(Lexer lexer) {
    std::size_t count = 1;
    for (int depth = 0; depth >= 0 && lexer.peek().kind != Token::Kind::end;) {
        const std::string_view spelling = lexer.take().spelling;
        if (spelling == "(") ++depth;
        if (spelling == ")") --depth;
        if (spelling == "," && depth == 0) ++count;
    }
    return count;
}

/// The value of code that holds only numbers and operations on them.
double constant_value(std::span<const Instruction> code) {
    std::vector<double> stack;
    for (const Instruction& step : code) {
        if (step.op == Op::number) stack.push_back(step.number);
        if (step.op == Op::unary) stack.back() = step.unary(stack.back());
        if (step.op != Op::binary) continue;
        const double right = stack.back();
        stack.pop_back();
        stack.back() = step.binary(stack.back(), right);
    }
    return stack.back();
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
        return constant_value(std::span(program_.code).subspan(start, program_.code.size() - 1 - start));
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
        // An optional column gives way to a param for the same reason.
        if (column == nullptr && has_rows()) column = find_column(optional_columns(), lowered);
        if (column != nullptr) return read(*column, token);
        if (!is_event)
            lexer_.fail(token.position, unknown_name(has_rows() ? "name" : scope_.noun, token.spelling, known_names()));
        if (!reducing_) program_.current_events.add(event->event);
        emit({.op = Op::event, .index = static_cast<std::size_t>(event->event)});
        return {};
    }

    Part read(const Column& column, const Token& token) {
        if (column.text == nullptr && column.number == nullptr) {
            lexer_.fail(token.position,
                        in_quotes(column.name) + " is a list; use an event's name, such as 'jump', by itself");
        }
        program_.needs_details |= column.needs_details;
        emit({.op = column.text != nullptr ? Op::text_column : Op::column,
              .first_known_row = static_cast<std::uint8_t>(column.is_known_in_row_0 ? 0 : 1),
              .column = column.number,
              .text_column = column.text});
        return part_for(column);
    }

    Part call(const Token& token) {
        const std::string name = lower_case(token.spelling);
        if (name == place_function) return ask_place(token);
        const auto table = functions();
        auto function = std::ranges::find(table, name, &Function::name);
        if (function == table.end()) return ask_entity(token);
        const auto other = function + 1;
        if (other != table.end() && other->name == name && count_arguments(lexer_) >= other->arguments)
            function = other;
        if (function->reduction) return aggregate(*function, token);
        std::vector<Part> arguments;
        for (std::size_t i = 0; i < function->arguments; ++i) {
            arguments.push_back(number(Precedence::either));
            end_argument(*function, i);
            if (function->each != nullptr) emit({.op = Op::unary, .unary = function->each});
            if (i > 0) emit({.op = Op::binary, .binary = function->binary});
        }
        if (function->unary != nullptr) emit({.op = Op::unary, .unary = function->unary});
        return result_of_call(*function, arguments);
    }

    Part ask_place(const Token& function) {
        require_rows(function);
        program_.needs_details = true;
        emit({.op = Op::place, .index = program_.places.size()});
        program_.places.push_back(find_quoted(scope_.find_place, "a name in quotes, such as 'finish'"));
        return {};
    }

    Part ask_entity(const Token& function) {
        std::vector<std::string> names;
        names.reserve(entity_fields.size());
        for (const EntityField& field : entity_fields)
            names.push_back(std::string(entity_function_prefix).append(field.name));
        const auto found = std::ranges::find(names, lower_case(function.spelling));
        if (found == names.end()) {
            std::vector<std::string_view> known = names_of(functions());
            known.erase(std::unique(known.begin(), known.end()), known.end());
            known.push_back(place_function);
            known.insert(known.end(), names.begin(), names.end());
            lexer_.fail(function.position, unknown_name("function", function.spelling, known));
        }
        require_rows(function);
        AskedEntity entity = find_quoted(scope_.find_entity, "an entity's name in quotes, such as 'lift'");
        const EntityField& field = entity_fields[found - names.begin()];
        emit({.op = Op::entity, .index = entity.position, .entity_field = field.number});
        if (field.number == nullptr) return {.type = Type::text, .states = std::move(entity.states)};
        return part_for({.type = field.type});
    }

    /// Takes the rest of a call whose one argument is a name, and looks that up.
    template <class Found>
    Found find_quoted(const std::function<Found(std::string_view)>& find, const std::string& wanted) {
        const Token name = lexer_.take();
        if (name.kind != Token::Kind::text) unexpected(name, wanted);
        if (!lexer_.accept(")")) unexpected(lexer_.peek(), "')'");
        if (!find) lexer_.fail(name.position, "there are no entities to ask about here");
        try {
            return find(unquoted(name));
        } catch (const Error& error) {
            lexer_.fail(name.position, error.what());
        }
    }

    void require_rows(const Token& function) const {
        if (has_rows()) return;
        lexer_.fail(function.position,
                    in_quotes(lower_case(function.spelling)) + " needs a run; only params can be used here");
    }

    Part aggregate(const Function& function, const Token& token) {
        Aggregate result{.reduction = *function.reduction, .first_needed = program_.aggregates.size()};
        const bool is_previous = result.reduction == Reduction::previous;
        require_rows(token);
        if (is_over_run_ && result.reduction != Reduction::start && !is_previous)
            lexer_.fail(token.position, "only start() and prev() can stand inside another function over the run");
        const bool was_reducing = std::exchange(reducing_, true);
        const bool was_over_run = std::exchange(is_over_run_, is_over_run_ || !is_previous);
        Code outer = std::exchange(program_.code, {});
        Part part = arguments_of(function, result);
        program_.code = std::move(outer);
        reducing_ = was_reducing;
        is_over_run_ = was_over_run;
        result.source =
            trimmed(std::string_view(program_.source).substr(token.position, lexer_.peek().position - token.position));
        result.first_known_row = std::ranges::max(result.value, {}, &Instruction::first_known_row).first_known_row;
        emit({.op = Op::tally,
              .first_known_row = static_cast<std::uint8_t>(result.first_known_row + (is_previous ? 1 : 0)),
              .index = program_.aggregates.size()});
        program_.aggregates.push_back(std::move(result));
        return part;
    }

    /// Compiles them into `call`, and returns what it gives.
    Part arguments_of(const Function& function, Aggregate& call) {
        const Reduction reduction = call.reduction;
        Part part = reduction >= Reduction::start ? expression(Precedence::either) : number(Precedence::either);
        const bool is_alone = call.first_needed == program_.aggregates.size();
        if (reduction == Reduction::count && is_alone && part.limit && !std::isnan(part.limit->number))
            call.limit = part.limit;
        if (reduction >= Reduction::mean && reduction <= Reduction::count) part = {};
        part.is_constant = false;
        part.limit.reset();
        end_argument(function, 0);
        call.value = std::exchange(program_.code, {});
        if (function.arguments == 1) return part;
        number(Precedence::either);
        end_argument(function, 1);
        call.condition = std::exchange(program_.code, {});
        if (function.arguments == 2) return part;
        const std::size_t position = lexer_.peek().position;
        const double nth = number(Precedence::either).is_constant ? constant_value(program_.code) : 0;
        if (std::isnan(nth) || nth < 1 || nth > limits::frames || nth != std::floor(nth))
            lexer_.fail(position, "expected a whole number from 1, made only of numbers and params");
        call.nth = static_cast<std::uint64_t>(nth);
        end_argument(function, 2);
        return part;
    }

    void end_argument(const Function& function, std::size_t index) {
        const std::string_view wanted = index + 1 == function.arguments ? ")" : ",";
        if (lexer_.accept(wanted)) return;
        constexpr std::array<std::string_view, 3> words{"one", "two", "three"};
        std::vector<std::string_view> counts;
        for (const Function& each : functions()) {
            if (each.name == function.name) counts.push_back(words.at(each.arguments - 1));
        }
        unexpected(lexer_.peek(), in_quotes(wanted) + " (" + std::string(function.name) + " takes " +
                                      alternatives(counts) + (counts.back() == "one" ? " argument)" : " arguments)"));
    }

    void emit(const Instruction& instruction) {
        if (instruction.op == Op::unary && program_.code.back().op == Op::number) {
            program_.code.back().number = instruction.unary(program_.code.back().number);
            return;
        }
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
        for (const Column& column : optional_columns()) names.push_back(column.name);
        for (const EventInfo& event : event_table) names.push_back(event.name);
        return names;
    }

    Lexer lexer_;
    const Scope& scope_;
    Program program_;
    std::size_t depth_ = 0;
    std::size_t height_ = 0;
    std::size_t comparison_end_ = 0;
    bool reducing_ = false;     ///< In any function that needs other rows.
    bool is_over_run_ = false;  ///< In one of those that is not `prev`.
};

}  // namespace

Program compile(std::string_view source, const Scope& scope) { return Compiler(source, scope).finish(); }

}  // namespace pmsim::expr
