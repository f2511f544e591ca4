#include "analysis/diff/convention.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "pmsim/core/error.hpp"

#include "analysis/diff/field.hpp"
#include "analysis/diff/trace_facts.hpp"
#include "core/text.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

constexpr std::string_view axis_letters = "xyz";
/// What stands before an axis's letter in the names of a vector's columns.
constexpr auto vector_stems = std::to_array<std::string_view>({"", "v", "bv"});
constexpr auto scaled_scalars = std::to_array<std::string_view>({"speed", "fall_velocity", "speed_lost"});

/// Hands on each row of `trace` after `change` has had a copy of it.
template <class Change>
TraceSource with_rows_changed(const TraceSource& trace, const Change& change) {
    TraceSource changed = trace;
    changed.next = [trace, change, made = std::make_shared<TextRow>()]() -> const TextRow* {
        const TextRow* row = trace.next();
        if (row == nullptr) return nullptr;
        change(trace, *made = *row);
        return made.get();
    };
    return changed;
}

void set_number(TextRow& row, std::size_t column, float value) { row.cells[column] = row.store(to_text(value + 0.0F)); }

}  // namespace

std::array<Convention::Axis, 3> parse_axes(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ',');
    std::array<Convention::Axis, 3> axes{};
    std::string letters;
    for (std::size_t i = 0; i < axes.size() && parts.size() == axes.size(); ++i) {
        std::string part = lower_case(trimmed(parts[i]));
        axes[i].is_reversed = part.starts_with('-');
        if (part.starts_with('-') || part.starts_with('+')) part.erase(0, 1);
        axes[i].index = axis_letters.find(part);
        letters += part.size() == 1 ? part : "?";
    }
    if (!std::ranges::is_permutation(letters, axis_letters))
        throw Error("expected x, y and z once each, with any signs, such as x,-z,y, found " + in_quotes(text));
    return axes;
}

bool is_scaled_column(std::string_view name) {
    const bool ends_in_axis = !name.empty() && axis_letters.find(name.back()) != std::string_view::npos;
    return std::ranges::count(scaled_scalars, name) > 0 ||
           (ends_in_axis && std::ranges::count(vector_stems, name.substr(0, name.size() - 1)) > 0);
}

TraceSource in_our_terms(TraceSource trace, const Convention& convention) {
    if (convention.scale == 1 && convention.axes == Convention().axes) return trace;
    std::vector<std::string> names = trace.columns;
    std::vector<std::pair<std::size_t, double>> divisors;
    for (std::size_t ours = 0; ours < 3; ++ours) {
        const Convention::Axis& axis = convention.axes[ours];
        for (const std::string_view stem : {"", "v", "bv", "contact_n"}) {
            const auto column = diff::index_of(trace, std::string(stem) + axis_letters[axis.index]);
            if (!column) continue;
            names[*column] = std::string(stem) + axis_letters[ours];
            const double scale = is_scaled_column(names[*column]) ? convention.scale : 1;
            divisors.emplace_back(*column, axis.is_reversed ? -scale : scale);
        }
    }
    for (const std::string_view name : scaled_scalars) {
        if (const auto column = diff::index_of(trace, name)) divisors.emplace_back(*column, convention.scale);
    }
    trace = with_rows_changed(trace, [divisors](const TraceSource& source, TextRow& row) {
        for (const auto& [column, divisor] : divisors) {
            if (!row.text(column).empty())
                set_number(row, column, narrow(diff::number_in<double>(source, row, column) / divisor));
        }
    });
    trace.columns = std::move(names);
    return trace;
}

TraceSource at_feet(TraceSource trace, const EngineInfo& engine) {
    const std::optional<std::size_t> height = diff::index_of(trace, "z");
    if (!height) return trace;
    const std::optional<std::size_t> duck_state = diff::index_of(trace, "duckstate");
    const std::array soles{usual_body(engine, false).mins.z, usual_body(engine, true).mins.z};
    return with_rows_changed(trace, [=](const TraceSource& source, TextRow& row) {
        const bool is_ducked = duck_state && row.number<float>(*duck_state) == static_cast<int>(DuckState::ducked);
        if (!row.text(*height).empty())
            set_number(row, *height, diff::number_in<float>(source, row, *height) + soles[is_ducked ? 1 : 0]);
    });
}

}  // namespace pmsim
