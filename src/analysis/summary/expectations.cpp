#include "pmsim/analysis/expectations.hpp"

#include <cmath>

#include "pmsim/core/text.hpp"

#include "core/lexical.hpp"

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

void ExpectationCheck::observe(const Frame& row) {
    evaluator_.observe(row);
    const bool always = expectation_.kind == Expectation::Kind::always;
    if ((!always && expectation_.kind != Expectation::Kind::never) || row.number == 0 || breach_) return;
    if (evaluator_.holds(row) != always) breach_ = failure_at(row.number, evaluator_.found(row));
}

std::optional<Failure> ExpectationCheck::failure(const Frame& last_row) {
    if (expectation_.kind == Expectation::Kind::holds && !evaluator_.holds(last_row)) {
        return failure_at(evaluator_.deciding_frame(last_row), evaluator_.found(last_row));
    }
    if (expectation_.kind == Expectation::Kind::near) {
        const std::optional<double> value = evaluator_.number(last_row);
        if (!value || std::abs(*value - expectation_.target) > expectation_.tolerance) {
            return failure_at(evaluator_.deciding_frame(last_row), evaluator_.cell(last_row));
        }
    }
    return breach_;
}

Failure ExpectationCheck::failure_at(std::uint64_t frame, const Cell& found) const {
    return {"expected " + describe_expected(expectation_) + ", found " + describe_found(found) + " at frame " +
                std::to_string(frame),
            frame};
}

}  // namespace pmsim
