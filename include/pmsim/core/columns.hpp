#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "pmsim/core/frame.hpp"

namespace pmsim {

/// One column of a trace. Writers, readers, expressions and the reference all work from these.
struct Column {
    enum class Type : std::uint8_t {
        count,    ///< The frame's number.
        seconds,  ///< A 64-bit float.
        number,   ///< A 32-bit float, which may be a flag or a small whole number.
        angle,    ///< A 32-bit float in degrees, compared modulo 360.
        text,
        buttons,
        events,
    };

    std::string_view name;
    Type type = Type::number;
    std::string_view help;
    double (*number)(const Frame&) = nullptr;          ///< Set for the first four types.
    std::string_view (*text)(const Frame&) = nullptr;  ///< Set for `text`.
    bool is_known_in_row_0 = true;  ///< False for what an engine finds out only as it moves. The trace has 0 there.
    bool names_a_shape = false;
    bool is_flag = false;                       ///< Its numbers are codes, so that none is near another.
    bool needs_details = false;                 ///< It is not a number in a row that has no `Frame::details`.
    std::span<const std::string_view> choices;  ///< All that a `text` can be, where that is fixed.
    /// Where it is set, a quicker way to get `number` as a 32-bit float from each of many rows.
    void (*floats)(std::span<const Frame* const> rows, float* out) = nullptr;
};
using Columns = std::vector<Column>;

/// The columns that every engine writes, before its own.
std::span<const Column> common_columns();

/// Those that a trace has only if they are asked for by name.
std::span<const Column> optional_columns();

/// Null when there is no such column.
const Column* find_column(std::span<const Column> columns, std::string_view name);

/// Those that a list such as "frame,x,y" names, in its order, or all for an empty list. It may name optional ones too.
/// Throws an `Error` for a name that is unknown or is given twice.
Columns choose_columns(const Columns& all, std::string_view list);

bool needs_details(std::span<const Column> columns);

/// A column that shows `Frame::own[Slot]`.
template <std::size_t Slot>
constexpr Column own_column(std::string_view name, std::string_view help, Column::Type type = Column::Type::number) {
    return {name, type, help, [](const Frame& frame) -> double { return std::get<Slot>(frame.own); }};
}

}  // namespace pmsim
