#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "pmsim/expr/expression.hpp"

namespace pmsim::expr {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// One step of a stack machine.
struct Instruction {
    enum class Op : std::uint8_t { number, text, column, text_column, event, tally, unary, binary, same_text };

    Op op = Op::number;
    std::size_t index = 0;  ///< Of the text, the event or the tally.
    double number = 0;
    double (*column)(const Frame&) = nullptr;
    std::string_view (*text_column)(const Frame&) = nullptr;
    double (*unary)(double) = nullptr;
    double (*binary)(double, double) = nullptr;
};
using Code = std::vector<Instruction>;

enum class Reduction : std::uint8_t { max, min, mean, count, start, final, first, last };

/// A function over the rows of a run.
struct Aggregate {
    Reduction reduction = Reduction::max;
    Code value;
    Code condition;
};

/// What a piece of code leaves. A `single` is a number that came unchanged from a 32-bit column, and is written so.
enum class Type : std::uint8_t { number, single, text };

struct Program {
    std::string source;
    Code code;
    Type type = Type::number;
    std::vector<std::string> texts;
    std::vector<Aggregate> aggregates;  ///< One that another uses comes before it.
    std::size_t stack_size = 0;
    /// When the whole is a comparison, the length and type of the code for its left side; else those of the whole.
    std::size_t found_length = 0;
    Type found_type = Type::number;
};

Program compile(std::string_view source, const Scope& scope);

}  // namespace pmsim::expr
