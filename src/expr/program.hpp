#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "pmsim/expr/expression.hpp"

namespace pmsim::expr {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// One step of a stack machine.
struct Instruction {
    enum class Op : std::uint8_t {
        number,
        text,
        column,
        text_column,
        event,
        entity,
        place,
        tally,
        unary,
        binary,
        same_text
    };

    Op op = Op::number;
    std::uint8_t first_known_row = 0;
    std::size_t index = 0;  ///< Of the text, the event, the entity, the place or the tally.
    double number = 0;
    double (*column)(const Frame&) = nullptr;
    std::string_view (*text_column)(const Frame&) = nullptr;
    float (*entity_field)(const EntityPose&) = nullptr;
    double (*unary)(double) = nullptr;
    double (*binary)(double, double) = nullptr;
};
using Code = std::vector<Instruction>;

/// From `start` on, they take their value from one row, so it may be text.
enum class Reduction : std::uint8_t { max, min, mean, sum, count, start, final, first, last, nth, previous };

/// A value that is a subject compared with a fixed number, such as `x > 100`.
struct Limit {
    std::string subject;             ///< As it is written.
    std::size_t subject_length = 0;  ///< Of its code.
    double number = 0;
    double (*relation)(double, double) = nullptr;
};

/// A function over the rows of a run.
struct Aggregate {
    Reduction reduction = Reduction::max;
    Code value;
    Code condition;
    std::string source;                ///< The call as it is written.
    std::size_t first_needed = 0;      ///< It uses the aggregates from this one up to itself.
    std::uint8_t first_known_row = 0;  ///< Before it, its value lacks a column or an earlier row.
    std::uint64_t nth = 0;
    std::optional<Limit> limit;  ///< Only for a `count` that uses no other aggregate.
};

/// What a piece of code leaves. A `single` is a number that came unchanged from a 32-bit column, and is written so.
enum class Type : std::uint8_t { number, single, text };

/// How a value is compared with a number that a person wrote.
enum class Scale : std::uint8_t { wide, single, single_angle, wide_angle };

struct Program {
    std::string source;
    Code code;
    Type type = Type::number;
    Scale scale = Scale::wide;
    Events current_events;  ///< Those that it reads outside any function over the run.
    std::vector<std::string> texts;
    std::vector<std::string> shapes;
    std::vector<PlaceTest> places;
    bool needs_details = false;
    std::vector<Aggregate> aggregates;  ///< One that another uses comes before it.
    std::size_t stack_size = 0;
    /// When the whole is a comparison, the length and type of the code for its left side; else those of the whole.
    std::size_t found_length = 0;
    Type found_type = Type::number;
};

constexpr bool is_single(Scale scale) { return scale == Scale::single || scale == Scale::single_angle; }
constexpr bool is_angle(Scale scale) { return scale == Scale::single_angle || scale == Scale::wide_angle; }

Program compile(std::string_view source, const Scope& scope);

}  // namespace pmsim::expr
