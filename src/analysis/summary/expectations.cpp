#include "pmsim/analysis/expectations.hpp"

#include "core/lexical.hpp"
#include "core/text.hpp"

namespace pmsim {
namespace {

std::string describe_found(const Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) return in_quotes(*text);
    if (const auto* single = std::get_if<float>(&cell)) return to_text(*single);
    if (const auto* number = std::get_if<double>(&cell)) return to_text(*number);
    return "no value";
}

std::string describe_expected(const Expectation& expectation) {
    std::string text = on_one_line(expectation.expression.text());
    switch (expectation.kind) {
        case Expectation::Kind::near:
            return text + " within " + to_text(expectation.tolerance) + " of " + to_text(expectation.target);
        case Expectation::Kind::always: return "always " + text;
        case Expectation::Kind::never: return "never " + text;
        default: return text;
    }
}

}  // namespace

ExpectationCheck::ExpectationCheck(const Expectation& expectation)
    : expectation_(expectation), evaluator_(expectation.expression) {}

bool ExpectationCheck::is_about_every_row() const {
    return expectation_.kind == Expectation::Kind::always || expectation_.kind == Expectation::Kind::never;
}

void ExpectationCheck::observe(const Frame& row) {
    evaluator_.observe(row);
    if (!is_about_every_row() || row.number == 0 || breach_) return;
    const std::optional<double> value = evaluator_.number(row);
    has_had_value_ = has_had_value_ || value;
    const bool holds = value.value_or(0) != 0;
    if (holds != (expectation_.kind == Expectation::Kind::always))
        breach_ = failure_at(row.number, evaluator_.found(row));
}

std::optional<Failure> ExpectationCheck::failure(const Frame& last_row) {
    if (expectation_.kind == Expectation::Kind::holds && !evaluator_.holds(last_row)) {
        return failure_at(evaluator_.deciding_frame(last_row), evaluator_.found(last_row));
    }
    if (expectation_.kind == Expectation::Kind::near) {
        const std::optional<double> distance = evaluator_.distance_from(expectation_.target, last_row);
        if (!distance || *distance > expectation_.tolerance) {
            return failure_at(evaluator_.deciding_frame(last_row), evaluator_.cell(last_row));
        }
    }
    if (is_about_every_row() && !breach_ && !has_had_value_) {
        const std::string reason = last_row.number == 0 ? "the run has no frames" : "it has no value in any frame";
        return Failure{"expected " + describe_expected(expectation_) + ", but " + reason, last_row.number};
    }
    return breach_;
}

std::optional<std::string> ExpectationCheck::warning(const Frame& last_row) const {
    return is_about_every_row() ? std::nullopt : evaluator_.last_row_warning(last_row);
}

Failure ExpectationCheck::failure_at(std::uint64_t frame, const Cell& found) const {
    return {"expected " + describe_expected(expectation_) + ", found " + describe_found(found) + " at frame " +
                std::to_string(frame),
            frame};
}

}  // namespace pmsim
