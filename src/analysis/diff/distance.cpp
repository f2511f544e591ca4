#include <algorithm>
#include <cfloat>
#include <cmath>
#include <limits>

#include "pmsim/core/error.hpp"

#include "analysis/diff/field.hpp"
#include "core/lexical.hpp"
#include "core/text.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::diff {
namespace {

constexpr double unmeasured = std::numeric_limits<double>::infinity();

/// The smaller angle is moved to the other's turn and rounded there, so that -0.1 equals 359.9.
double angle_between(float a, float b) {
    if (std::abs(a) < std::abs(b)) std::swap(a, b);
    const double gap = std::remainder(widen(b) - widen(a), 360);
    return narrow(widen(a) + gap) == a ? 0 : std::abs(gap);
}

double number_distance(const SharedField& field, const Sources& sources, const Rows& rows) {
    std::array<std::optional<float>, 2> values;
    for (const std::size_t side : {0, 1}) {
        if (rows[side]->text(field.index[side]).empty()) continue;
        values[side] = number_in<float>(*sources[side], *rows[side], field.index[side]);
    }
    if (!values[0] || !values[1]) return values[0] == values[1] ? 0 : unmeasured;
    if (field.kind == SharedField::Kind::angle) return angle_between(*values[0], *values[1]);
    const double gap = std::abs(widen(*values[0]) - widen(*values[1]));
    return field.is_scaled && gap <= 2 * FLT_EPSILON * std::abs(widen(*values[0])) ? 0 : gap;
}

/// A CSV trace of release 1.0.0 does not tell an apostrophe of the text's own from the one that guards a formula.
std::string_view unguarded(std::string_view text) {
    return text.substr(needs_guard(text) ? text.find_first_not_of('\'') : 0);
}

}  // namespace

template <class Number>
Number number_in(const TraceSource& source, const TextRow& row, std::size_t index) {
    const std::optional<Number> value = row.number<Number>(index);
    if (!value) throw Error(source.name + ": " + row.not_a_number(index, source.columns[index]));
    return *value;
}

template float number_in(const TraceSource& source, const TextRow& row, std::size_t index);
template double number_in(const TraceSource& source, const TextRow& row, std::size_t index);

double distance(const SharedField& field, const Sources& sources, const Rows& rows) {
    const std::string_view a = rows[0]->text(field.index[0]);
    const std::string_view b = rows[1]->text(field.index[1]);
    if (field.kind < SharedField::Kind::names) return number_distance(field, sources, rows);
    if (a == b) return 0;
    if (field.kind == SharedField::Kind::names) return sorted_names(a) == sorted_names(b) ? 0 : unmeasured;
    if (field.kind == SharedField::Kind::unknown && rows[0]->number<float>(field.index[0]) &&
        rows[1]->number<float>(field.index[1])) {
        return number_distance(field, sources, rows);
    }
    return unguarded(a) == unguarded(b) ? 0 : unmeasured;
}

std::vector<std::string> sorted_names(std::string_view cell) {
    std::vector<std::string> names;
    for (const std::string_view name : split(cell, '|')) {
        if (!trimmed(name).empty()) names.push_back(lower_case(trimmed(name)));
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

}  // namespace pmsim::diff
