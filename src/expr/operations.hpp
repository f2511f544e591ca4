#pragma once

#include <span>
#include <string_view>

#include "expr/program.hpp"

namespace pmsim::expr {

enum class Precedence : std::uint8_t { either, both, negation, comparison, sum, product, sign };

struct Operator {
    std::string_view name;
    Precedence precedence;
    double (*apply)(double, double);
};

/// It is a `reduction`, or else `each` is applied to each argument, `binary` joins those, and `unary` finishes. Any of
/// the three may be null. One name may have a row for each number of arguments.
struct Function {
    std::string_view name;
    std::size_t arguments = 1;
    double (*unary)(double) = nullptr;
    double (*binary)(double, double) = nullptr;
    double (*each)(double) = nullptr;
    std::optional<Reduction> reduction;
};

inline constexpr std::string_view place_function = "inside";

std::span<const Operator> operators();
std::span<const Function> functions();

double negative(double value);
/// The nearest 32-bit float, where there is one.
double as_single(double value);
double logical_not(double value);
inline bool is_true(double value) { return value < 0 || value > 0; }

}  // namespace pmsim::expr
