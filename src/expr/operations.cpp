#include "expr/operations.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>

#include "math/arithmetic.hpp"
#include "math/degrees.hpp"
#include "math/functions.hpp"

namespace pmsim::expr {
namespace {

/// An infinity would pass a comparison, and turn back into a number when divided by.
double if_finite(double value) { return std::isfinite(value) ? value : no_value; }

template <class Operation>
double calculate(double a, double b) {
    return if_finite(Operation{}(a, b));
}

template <class Relation>
double compare(double a, double b) {
    if (std::isunordered(a, b)) return no_value;
    return Relation{}(a, b) ? 1 : 0;
}

// One side may settle `or` and `and` even when the other has no value.
double either(double a, double b) {
    if (is_true(a) || is_true(b)) return 1;
    return std::isunordered(a, b) ? no_value : 0;
}

double both(double a, double b) { return logical_not(either(logical_not(a), logical_not(b))); }

/// Exact at right angles, so that a plane given by its angle can be axial.
math::SinCos sin_cos_degrees(double degrees) {
    const math::SinCos result = math::sin_cos(std::fmod(degrees, 360) * radians_a_degree);
    if (std::fmod(degrees, 90) == 0) return {std::round(result.sin), std::round(result.cos)};
    return result;
}

double tangent(double degrees) {
    const math::SinCos angle = sin_cos_degrees(degrees);
    return if_finite(angle.sin / angle.cos);
}

constexpr auto operator_table = std::to_array<Operator>({
    {"or", Precedence::either, either},
    {"and", Precedence::both, both},
    {"<", Precedence::comparison, compare<std::less<>>},
    {"<=", Precedence::comparison, compare<std::less_equal<>>},
    {">", Precedence::comparison, compare<std::greater<>>},
    {">=", Precedence::comparison, compare<std::greater_equal<>>},
    {"==", Precedence::comparison, compare<std::equal_to<>>},
    {"!=", Precedence::comparison, compare<std::not_equal_to<>>},
    {"+", Precedence::sum, calculate<std::plus<>>},
    {"-", Precedence::sum, calculate<std::minus<>>},
    {"*", Precedence::product, calculate<std::multiplies<>>},
    {"/", Precedence::product, calculate<std::divides<>>},
});

constexpr auto function_table = std::to_array<Function>({
    {"abs", 1, [](double a) { return std::abs(a); }},
    {"sqrt", 1, [](double a) { return std::sqrt(a); }},
    {"floor", 1, [](double a) { return std::floor(a); }},
    {"sin", 1, [](double a) { return sin_cos_degrees(a).sin; }},
    {"cos", 1, [](double a) { return sin_cos_degrees(a).cos; }},
    {"tan", 1, tangent},
    {"hypot", 2, nullptr, [](double a, double b) { return if_finite(std::sqrt(a * a + b * b)); }},
    {"hypot", 3, [](double a) { return std::sqrt(a); }, calculate<std::plus<>>, [](double a) { return a * a; }},
    {"atan2", 2, nullptr, [](double y, double x) { return math::atan2(y, x) / std::numbers::pi * 180; }},
    {.name = "max", .reduction = Reduction::max},
    {"max", 2, nullptr, [](double a, double b) { return std::isunordered(a, b) ? no_value : std::max(a, b); }},
    {.name = "min", .reduction = Reduction::min},
    {"min", 2, nullptr, [](double a, double b) { return std::isunordered(a, b) ? no_value : std::min(a, b); }},
    {.name = "sum", .reduction = Reduction::sum},
    {.name = "mean", .reduction = Reduction::mean},
    {.name = "count", .reduction = Reduction::count},
    {.name = "start", .reduction = Reduction::start},
    {.name = "final", .reduction = Reduction::final},
    {.name = "first", .arguments = 2, .reduction = Reduction::first},
    {.name = "last", .arguments = 2, .reduction = Reduction::last},
    {.name = "nth", .arguments = 3, .reduction = Reduction::nth},
    {.name = "prev", .reduction = Reduction::previous},
});

}  // namespace

std::span<const Operator> operators() { return operator_table; }

std::span<const Function> functions() { return function_table; }

double negative(double value) { return -value; }

double as_single(double value) {
    return std::abs(value) <= widen(std::numeric_limits<float>::max()) ? widen(narrow(value)) : value;
}

double logical_not(double value) { return compare<std::equal_to<>>(value, 0); }

}  // namespace pmsim::expr
