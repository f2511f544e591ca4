#include "pmsim/expr/expression.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/entity_fields.hpp"
#include "core/text.hpp"
#include "core/transfer.hpp"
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

bool is_known(const expr::Instruction& column, const Frame& row) { return row.number >= column.first_known_row; }

/// A row from elsewhere than a run on that map has no such entity, and gives no value.
[[gnu::noinline]] expr::Operand entity_operand(const expr::Instruction& step, const Frame& row) {
    if (step.index >= row.entities.size()) return {expr::no_value};
    const EntityPose& pose = row.entities[static_cast<std::uint32_t>(step.index)];
    return step.entity_field != nullptr ? expr::Operand{step.entity_field(pose)}
                                        : expr::Operand{0, state_name(pose.state)};
}

[[gnu::noinline]] expr::Operand place_operand(const PlaceTest& is_there, const Frame& row) {
    if (!row.details) return {expr::no_value};
    return {is_there(row) ? 1.0 : 0.0};
}

/// The commonest conditions, such as `land` and `z < -100`, need no stack. Nothing for any other.
std::optional<bool> simple_condition(const expr::Code& code, const Frame& row) {
    using Op = expr::Instruction::Op;
    if (code.size() == 1 && code[0].op == Op::event) return row.events.has(static_cast<Event>(code[0].index));
    if (code.size() == 3 && code[0].op == Op::column && code[1].op == Op::number && code[2].op == Op::binary &&
        is_known(code[0], row))
        return expr::is_true(code[2].binary(code[0].column(row), code[1].number));
    return std::nullopt;
}

/// Whether `value` takes the place of what a function that picks one row has kept so far.
bool replaces(expr::Reduction reduction, double value, std::optional<double> kept) {
    switch (reduction) {
        case expr::Reduction::max: return kept ? value > *kept : !std::isnan(value);
        case expr::Reduction::min: return kept ? value < *kept : !std::isnan(value);
        default: return true;
    }
}

/// Row 0 is no frame to count or to add up, and a column may have no value before a later row.
bool passes_over_early_row(const expr::Aggregate& aggregate, std::uint64_t row, double value) {
    const bool adds_up = aggregate.reduction >= expr::Reduction::mean && aggregate.reduction <= expr::Reduction::count;
    return (row == 0 && adds_up) || (row < aggregate.first_known_row && std::isnan(value));
}

}  // namespace

Expression::Expression(std::string_view text, const Scope& scope)
    : program_(std::make_shared<const expr::Program>(expr::compile(text, scope))) {}

const std::string& Expression::text() const { return program_->source; }

bool Expression::is_text() const { return program_->type == expr::Type::text; }

bool Expression::needs_every_row() const { return !program_->aggregates.empty(); }

bool Expression::needs_details() const { return program_->needs_details; }

std::span<const std::string> Expression::shapes() const { return program_->shapes; }

Evaluator::Evaluator(Expression expression)
    : expression_(std::move(expression)), stack_(expression_.program_->stack_size) {
    for (const expr::Aggregate& aggregate : expression_.program_->aggregates) {
        const bool adds = aggregate.reduction == expr::Reduction::count || aggregate.reduction == expr::Reduction::sum;
        tallies_.push_back({.number = adds ? 0 : expr::no_value, .next_number = expr::no_value});
    }
}

template <class Code>
[[gnu::noinline]] expr::Operand Evaluator::execute(const Code& code, const Frame& row) {
    using Op = expr::Instruction::Op;
    const expr::Program& program = *expression_.program_;
    expr::Operand* next = stack_.data();
    for (const expr::Instruction& step : code) {
        switch (step.op) {
            case Op::number: *next++ = {step.number}; break;
            case Op::text: *next++ = {0, program.texts[step.index]}; break;
            case Op::column: *next++ = {is_known(step, row) ? step.column(row) : expr::no_value}; break;
            case Op::text_column: *next++ = {is_known(step, row) ? 0 : expr::no_value, step.text_column(row)}; break;
            case Op::event: *next++ = {row.events.has(static_cast<Event>(step.index)) ? 1.0 : 0.0}; break;
            case Op::entity: *next++ = entity_operand(step, row); break;
            case Op::place: *next++ = place_operand(program.places[step.index], row); break;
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

template <class Code>
bool Evaluator::is_met(const Code& condition, const Frame& row) {
    if (const std::optional<bool> answer = simple_condition(condition, row)) return *answer;
    return expr::is_true(execute(condition, row).number);
}

void Evaluator::transfer(Transfer& state) {
    const expr::Program* own = expression_.program_.get();
    state(expression_.program_);
    if (expression_.program_.get() != own) *this = Evaluator(expression_);
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
        Tally& tally = tallies_[i];
        state(tally.number, tally.text, tally.rows, tally.frame);
        if (expression_.program_->aggregates[i].reduction == expr::Reduction::previous)
            state(tally.next_number, tally.next_text);
    }
    state(events_seen_);
}

[[gnu::flatten]] void Evaluator::tally(const Frame& row) {
    for (std::size_t i = 0; i < tallies_.size(); ++i) tally(i, row);
}

void Evaluator::tally(std::size_t index, const Frame& row) {
    using expr::Reduction;
    const expr::Aggregate& aggregate = expression_.program_->aggregates[index];
    const Reduction reduction = aggregate.reduction;
    Tally& tally = tallies_[index];
    if ((reduction == Reduction::start || reduction == Reduction::first) && tally.frame) return;
    if (!aggregate.condition.empty() && !is_met(aggregate.condition, row)) return;
    const expr::Operand value = execute(aggregate.value, row);
    if (reduction >= Reduction::nth) [[unlikely]]
        return tally_in_turn(index, value, row);
    if (row.number <= aggregate.first_known_row && passes_over_early_row(aggregate, row.number, value.number)) return;
    if (reduction == Reduction::count) {
        // It has no value for as long as no frame has given one.
        if (tally.rows++ == 0) tally.number = expr::no_value;
        if (std::isnan(value.number)) return;
        tally.number = (std::isnan(tally.number) ? 0 : tally.number) + static_cast<double>(expr::is_true(value.number));
    } else if (reduction == Reduction::mean || reduction == Reduction::sum) {
        tally.number = tally.rows++ == 0 ? value.number : tally.number + value.number;
    } else if (replaces(reduction, value.number, tally.frame ? std::optional(tally.number) : std::nullopt)) {
        tally.number = value.number;
        tally.text = value.text;
        tally.frame = row.number;
    }
}

[[gnu::noinline]] void Evaluator::tally_in_turn(std::size_t index, const expr::Operand& value, const Frame& row) {
    const expr::Aggregate& aggregate = expression_.program_->aggregates[index];
    Tally& tally = tallies_[index];
    if (aggregate.reduction == expr::Reduction::previous) {
        tally.number = std::exchange(tally.next_number, value.number);
        tally.text = std::exchange(tally.next_text, std::string(value.text));
    } else if ((row.number >= aggregate.first_known_row || !std::isnan(value.number)) &&
               ++tally.rows == aggregate.nth) {
        tally.number = value.number;
        tally.text = value.text;
        tally.frame = row.number;
    }
}

double Evaluator::subject(std::size_t index, const Frame& row) {
    const expr::Aggregate& count = expression_.program_->aggregates[index];
    return execute(std::span(count.value).first(count.limit ? count.limit->subject_length : 0), row).number;
}

std::optional<double> Evaluator::number(const Frame& row) {
    const double value = execute(expression_.program_->code, row).number;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool Evaluator::holds(const Frame& row) { return is_met(expression_.program_->code, row); }

Cell Evaluator::cell(const Frame& row) {
    return to_cell(execute(expression_.program_->code, row), expression_.program_->type);
}

Cell Evaluator::found(const Frame& row) {
    const expr::Program& program = *expression_.program_;
    return to_cell(execute(std::span(program.code).first(program.found_length), row), program.found_type);
}

std::optional<double> Evaluator::distance_from(double target, const Frame& row) {
    const std::optional<double> value = number(row);
    if (!value) return std::nullopt;
    const expr::Scale scale = expression_.program_->scale;
    if (expr::is_angle(scale)) target = *value + std::remainder(target - *value, 360);
    const double distance = std::abs(*value - target);
    return expr::is_single(scale) ? std::min(distance, std::abs(*value - expr::as_single(target))) : distance;
}

std::optional<std::string> Evaluator::last_row_warning(const Frame& last_row) const {
    for (const EventInfo& info : event_table) {
        if (!expression_.program_->current_events.has(info.event)) continue;
        if (!events_seen_.has(info.event) || last_row.events.has(info.event)) continue;
        const std::string name(info.name);
        return in_quotes(expression_.text()) + " looks for " + name +
               " only in the last row, and it happened earlier; " + "to ask of the whole run, use count(" + name +
               "), or never in an expect list";
    }
    return std::nullopt;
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
