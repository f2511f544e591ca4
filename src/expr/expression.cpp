#include "pmsim/expr/expression.hpp"

#include <cmath>
#include <utility>

#include "expr/operations.hpp"
#include "expr/program.hpp"

namespace pmsim {
namespace {

Cell to_cell(const expr::Operand& value, expr::Type type) {
    if (!std::isfinite(value.number)) return {};
    if (type == expr::Type::text) return std::string(value.text);
    if (type == expr::Type::single) return static_cast<float>(value.number);
    return value.number;
}

/// Whether `value` takes the place of what a function that picks one row has kept so far.
bool replaces(expr::Reduction reduction, double value, std::optional<double> kept) {
    switch (reduction) {
        case expr::Reduction::max: return kept ? value > *kept : !std::isnan(value);
        case expr::Reduction::min: return kept ? value < *kept : !std::isnan(value);
        default: return true;
    }
}

}  // namespace

Expression::Expression(std::string_view text, const Scope& scope)
    : program_(std::make_shared<const expr::Program>(expr::compile(text, scope))) {}

const std::string& Expression::text() const { return program_->source; }

bool Expression::is_text() const { return program_->type == expr::Type::text; }

bool Expression::needs_every_row() const { return !program_->aggregates.empty(); }

Evaluator::Evaluator(Expression expression)
    : expression_(std::move(expression)), stack_(expression_.program_->stack_size) {
    for (const expr::Aggregate& aggregate : expression_.program_->aggregates) {
        tallies_.push_back({.number = aggregate.reduction == expr::Reduction::count ? 0 : expr::no_value});
    }
}

template <class Code>
expr::Operand Evaluator::execute(const Code& code, const Frame& row) {
    using Op = expr::Instruction::Op;
    const expr::Program& program = *expression_.program_;
    expr::Operand* next = stack_.data();
    for (const expr::Instruction& step : code) {
        switch (step.op) {
            case Op::number: *next++ = {step.number}; break;
            case Op::text: *next++ = {0, program.texts[step.index]}; break;
            case Op::column: *next++ = {step.column(row)}; break;
            case Op::text_column: *next++ = {0, step.text_column(row)}; break;
            case Op::event: *next++ = {row.events.has(static_cast<Event>(step.index)) ? 1.0 : 0.0}; break;
            case Op::tally: {
                const Tally& tally = tallies_[step.index];
                const bool is_mean = program.aggregates[step.index].reduction == expr::Reduction::mean;
                *next++ = {is_mean ? tally.number / static_cast<double>(tally.rows) : tally.number, tally.text};
                break;
            }
            case Op::unary: next[-1].number = step.unary(next[-1].number); break;
            case Op::binary:
                --next;
                next[-1].number = step.binary(next[-1].number, next->number);
                break;
            case Op::same_text:
                // A text's number is 0, or NaN when it has no value, which the sum passes on.
                --next;
                next[-1].number += next->number + (next[-1].text == next->text ? 1 : 0);
                break;
        }
    }
    return stack_.front();
}

void Evaluator::tally(const Frame& row) {
    using expr::Reduction;
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
        const expr::Aggregate& aggregate = expression_.program_->aggregates[i];
        const Reduction reduction = aggregate.reduction;
        Tally& tally = tallies_[i];
        if ((reduction == Reduction::start || reduction == Reduction::first) && tally.frame) continue;
        if (!aggregate.condition.empty() && !expr::is_true(execute(aggregate.condition, row).number)) continue;
        const expr::Operand value = execute(aggregate.value, row);
        if (row.number == 0 && (reduction == Reduction::count || reduction == Reduction::mean)) continue;
        if (reduction == Reduction::count) {
            tally.number += static_cast<double>(expr::is_true(value.number));
        } else if (reduction == Reduction::mean) {
            tally.number = tally.rows++ == 0 ? value.number : tally.number + value.number;
        } else if (replaces(reduction, value.number, tally.frame ? std::optional(tally.number) : std::nullopt)) {
            tally.number = value.number;
            tally.text = value.text;
            tally.frame = row.number;
        }
    }
}

std::optional<double> Evaluator::number(const Frame& row) {
    const double value = execute(expression_.program_->code, row).number;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool Evaluator::holds(const Frame& row) { return expr::is_true(execute(expression_.program_->code, row).number); }

Cell Evaluator::cell(const Frame& row) {
    return to_cell(execute(expression_.program_->code, row), expression_.program_->type);
}

Cell Evaluator::found(const Frame& row) {
    const expr::Program& program = *expression_.program_;
    return to_cell(execute(std::span(program.code).first(program.found_length), row), program.found_type);
}

std::uint64_t Evaluator::deciding_frame(const Frame& row) const {
    for (const expr::Instruction& step : expression_.program_->code) {
        if (step.op != expr::Instruction::Op::tally) continue;
        const bool is_start = expression_.program_->aggregates[step.index].reduction == expr::Reduction::start;
        if (!is_start && tallies_[step.index].frame) return *tallies_[step.index].frame;
    }
    return row.number;
}

}  // namespace pmsim
