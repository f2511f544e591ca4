#include <algorithm>
#include <map>
#include <set>

#include "pmsim/core/error.hpp"
#include "pmsim/engines/engine_info.hpp"
#include "pmsim/formats/scenario_source.hpp"

#include "analysis/diff/convention.hpp"
#include "analysis/diff/field.hpp"
#include "core/text.hpp"
#include "scenario/field_names.hpp"

namespace pmsim::diff {
namespace {

/// Besides the flags.
constexpr std::array<std::string_view, 4> stepwise_columns{"health", "forwardmove", "sidemove", "upmove"};
constexpr std::array<std::string_view, 7> motion_columns{"x", "y", "z", "vx", "vy", "vz", "speed"};
/// These two kinds agree whatever the movement does.
constexpr std::array<std::string_view, 2> clock_columns{"time", "msec"};
constexpr std::array<std::string_view, 5> input_columns{"forwardmove", "sidemove", "upmove", "buttons", "actions"};

/// Of any engine, or null.
const Column* known_column(std::string_view name) {
    const Column* column = find_column(common_columns(), name);
    if (column == nullptr) column = find_column(optional_columns(), name);
    for (const EngineInfo& engine : engines()) {
        if (column == nullptr) column = find_column(engine.columns, name);
    }
    return column;
}

SharedField::Kind kind_of(std::string_view name) {
    const Column* column = known_column(name);
    if (column == nullptr) return SharedField::Kind::unknown;
    switch (column->type) {
        case Column::Type::angle: return SharedField::Kind::angle;
        case Column::Type::text: return SharedField::Kind::text;
        case Column::Type::buttons:
        case Column::Type::events: return SharedField::Kind::names;
        default:
            return column->is_flag || std::ranges::count(stepwise_columns, name) > 0 ? SharedField::Kind::stepwise
                                                                                     : SharedField::Kind::number;
    }
}

/// The position of each column that has a name, by that name in lower case.
using ColumnPlaces = std::map<std::string, std::size_t>;

ColumnPlaces places_in(const TraceSource& source) {
    if (source.columns.empty()) throw Error(source.name + ": it is empty; expected a trace");
    ColumnPlaces places;
    for (std::size_t index = 0; index < source.columns.size(); ++index) {
        const std::string& name = source.columns[index];
        if (!name.empty() && !places.emplace(lower_case(name), index).second) {
            throw Error(source.name + ": the column " + in_quotes(name) + " is given twice");
        }
    }
    return places;
}

void require_column(const Sources& sources, std::string_view option, std::string_view name) {
    for (const TraceSource* source : sources) {
        if (index_of(*source, name)) continue;
        const std::vector<std::string_view> known(source->columns.begin(), source->columns.end());
        throw Error(std::string(option) + ": " + source->name + ": " + unknown_name("column", name, known));
    }
}

bool only_aligns(std::string_view name, DiffRules::Align align) {
    return name == "frame" || (align == DiffRules::Align::time && (name == "time" || name == "msec"));
}

/// They stand before its results.
std::size_t axis_count(const TraceSource& sweep) {
    const auto names_a_path = [](std::string_view name) {
        return name == "method" || find_setting(scenario_keys(), name.substr(0, name.find('.'))) != nullptr;
    };
    return static_cast<std::size_t>(std::ranges::find_if_not(sweep.columns, names_a_path) - sweep.columns.begin());
}

/// Whether no value of the column is near another.
bool is_exact(const Sources& sources, bool is_of_sweeps, std::size_t index, std::string_view name) {
    if (const Column* column = known_column(name); column != nullptr && column->is_flag) return true;
    return is_of_sweeps && (index < axis_count(*sources[0]) || name.ends_with("_count") || name == "passed" ||
                            name == "frames" || name == "timeouts" || name == total_column);
}

/// A sweep's fingerprint says only that the scenarios differ, and its hash cannot be near another.
bool is_passed_over_in_sweep(std::string_view name, const DiffRules& rules) {
    const bool is_loose = rules.tolerance > 0 || !rules.column_tolerances.empty() || rules.convention != Convention();
    return name == combination_column || name == "fingerprint" || (name == "hash" && is_loose);
}

/// With no position or velocity in common, the rest counts only if it is all that one of the traces has.
bool shows_movement(const Sources& sources, const std::vector<SharedField>& fields, const DiffRules& rules) {
    const auto count_among = [&](std::span<const std::string_view> names) {
        return std::ranges::count_if(fields,
                                     [&](const auto& field) { return std::ranges::count(names, field.name) > 0; });
    };
    const auto has_motion = [](const TraceSource* source) {
        return std::ranges::any_of(motion_columns, [&](auto name) { return index_of(*source, name).has_value(); });
    };
    if (count_among(motion_columns) > 0) return true;
    if (rules.needs_motion) return false;
    if (std::ranges::none_of(sources, has_motion)) return count_among(clock_columns) < std::ssize(fields);
    return count_among(clock_columns) + count_among(input_columns) < std::ssize(fields) &&
           (unshared_columns(*sources[0], *sources[1]).empty() || unshared_columns(*sources[1], *sources[0]).empty());
}

[[noreturn]] void fail_to_share(const Sources& sources, const std::string& what) {
    const auto header = [](const TraceSource& source) {
        std::string names;
        for (const std::string& name : source.columns) names += (names.empty() ? "" : ",") + name;
        return in_quotes(names);
    };
    throw Error(sources[0]->name + " and " + sources[1]->name + " share no " + what + ": they have " +
                header(*sources[0]) + " and " + header(*sources[1]));
}

void require_named_columns(const Sources& sources, const DiffRules& rules) {
    for (const std::string& name : rules.columns) require_column(sources, "--columns", name);
    for (const auto& [name, tolerance] : rules.column_tolerances) {
        // One command may test several engines, so a column of any of them may be named.
        if (kind_of(lower_case(name)) == SharedField::Kind::unknown) require_column(sources, "--tolerance", name);
    }
}

void require_something_to_compare(const Sources& sources, const std::vector<SharedField>& fields,
                                  const DiffRules& rules) {
    if (fields.empty()) {
        const std::string aside = rules.align == DiffRules::Align::time ? "frame, time and msec" : "frame";
        fail_to_share(sources, "column to compare, " + aside + " aside");
    }
    if (!rules.columns.empty()) return;
    const auto is_varied = [&](const SharedField& field) { return field.index[0] < axis_count(*sources[0]); };
    if (are_sweeps(sources) && std::ranges::all_of(fields, is_varied))
        fail_to_share(sources, "result, but only what was varied");
    if (!shows_movement(sources, fields, rules))
        fail_to_share(sources, "column of position or velocity, so no motion would be compared");
}

}  // namespace

std::optional<std::size_t> index_of(const TraceSource& source, std::string_view name) {
    const auto found =
        std::ranges::find_if(source.columns, [&](const auto& column) { return equal_ignoring_case(column, name); });
    if (found == source.columns.end()) return std::nullopt;
    return found - source.columns.begin();
}

bool are_sweeps(const Sources& sources) {
    return std::ranges::all_of(sources, [](const TraceSource* source) {
        if (index_of(*source, combination_column) && index_of(*source, total_column)) return true;
        // One that `--columns` has cut down still begins with what was varied.
        return axis_count(*source) > 0 && source->columns.front() != "method" && !index_of(*source, "frame");
    });
}

std::string settings_in(const TraceSource& sweep, const TextRow& row) {
    std::string text;
    for (std::size_t i = 0; i < axis_count(sweep); ++i)
        text.append(text.empty() ? "" : ", ").append(sweep.columns[i]).append("=").append(row.text(i));
    return text;
}

bool is_row_0(const TraceSource& source, const TextRow& first_row) {
    for (const std::string_view name : {"frame", "time"}) {
        if (const auto index = index_of(source, name)) return first_row.number<double>(*index) == 0;
    }
    return true;
}

std::vector<SharedField> shared_fields(const Sources& sources, const DiffRules& rules) {
    require_named_columns(sources, rules);
    const ColumnPlaces own = places_in(*sources[0]);
    const ColumnPlaces others = places_in(*sources[1]);
    std::set<std::string> wanted;
    for (const std::string& name : rules.columns) wanted.insert(lower_case(name));

    const bool is_of_sweeps = are_sweeps(sources);
    std::vector<SharedField> fields;
    for (std::size_t index = 0; index < sources[0]->columns.size(); ++index) {
        const std::string name = lower_case(sources[0]->columns[index]);
        const bool is_wanted = wanted.empty() ? own.contains(name) : wanted.contains(name);
        if (!is_wanted || !others.contains(name) || only_aligns(name, rules.align)) continue;
        if (wanted.empty() && is_of_sweeps && is_passed_over_in_sweep(name, rules)) continue;
        fields.push_back({name,
                          kind_of(name),
                          {index, others.at(name)},
                          is_exact(sources, is_of_sweeps, index, name) ? 0 : rules.tolerance});
        fields.back().is_scaled = rules.convention.scale != 1 && is_scaled_column(name);
        if (const Column* column = find_column(common_columns(), name))
            fields.back().is_known_in_row_0 = column->is_known_in_row_0;
        for (const auto& [column, tolerance] : rules.column_tolerances) {
            if (equal_ignoring_case(column, name)) fields.back().tolerance = tolerance;
        }
    }
    require_something_to_compare(sources, fields, rules);
    return fields;
}

std::vector<std::string> unshared_columns(const TraceSource& source, const TraceSource& other) {
    const ColumnPlaces others = places_in(other);
    std::vector<std::string> names = source.columns;
    std::erase_if(names, [&](const std::string& name) { return name.empty() || others.contains(lower_case(name)); });
    return names;
}

}  // namespace pmsim::diff
