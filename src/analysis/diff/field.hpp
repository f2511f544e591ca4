#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diff/diff.hpp"

namespace pmsim::diff {

using Sources = std::array<const TraceSource*, 2>;
/// Null where a trace has no such row.
using Rows = std::array<const TextRow*, 2>;

/// A column that is being compared.
struct SharedField {
    enum class Kind : std::uint8_t {
        number,
        angle,
        stepwise,  ///< A number that takes no values between those of two rows.
        names,     ///< A set, joined by `|`.
        text,
        unknown,  ///< Not one of pmsim's: a number if both cells are, else text.
    };

    std::string name;
    Kind kind = Kind::unknown;
    std::array<std::size_t, 2> index{};
    double tolerance = 0;
    bool is_known_in_row_0 = true;
    bool is_scaled = false;  ///< B's number has been rounded twice on its way from other units.
};

/// In any letter case.
std::optional<std::size_t> index_of(const TraceSource& source, std::string_view name);

bool are_sweeps(const Sources& sources);
/// What a sweep's row varies, such as "fps_max=60".
std::string settings_in(const TraceSource& sweep, const TextRow& row);

/// Throws an `Error` if they say nothing of the movement, or if the rules name one that is not there.
std::vector<SharedField> shared_fields(const Sources& sources, const DiffRules& rules);
/// The columns of `source` that `other` lacks.
std::vector<std::string> unshared_columns(const TraceSource& source, const TraceSource& other);

/// Throws an `Error` with the file and the line if the cell is not a number.
template <class Number>
Number number_in(const TraceSource& source, const TextRow& row, std::size_t index);

/// Whether a trace's first row is the start of a run, as far as its `frame` or `time` tells.
bool is_row_0(const TraceSource& source, const TextRow& first_row);

/// How far apart the rows are in this field. Infinite for a difference that has no size.
double distance(const SharedField& field, const Sources& sources, const Rows& rows);

/// The names of a set in lower case, sorted, each once.
std::vector<std::string> sorted_names(std::string_view cell);

}  // namespace pmsim::diff
