#include <algorithm>
#include <map>
#include <set>

#include "pmsim/core/error.hpp"
#include "pmsim/engines/engine_info.hpp"

#include "analysis/diff/field.hpp"
#include "core/text.hpp"

namespace pmsim::diff {
namespace {

constexpr std::array<std::string_view, 8> stepwise_columns{"onground", "onladder",    "duckstate", "waterlevel",
                                                           "health",   "forwardmove", "sidemove",  "upmove"};

constexpr std::array<std::string_view, 7> motion_columns{"x", "y", "z", "vx", "vy", "vz", "speed"};
/// These two kinds agree whatever the movement does.
constexpr std::array<std::string_view, 2> clock_columns{"time", "msec"};
constexpr std::array<std::string_view, 5> input_columns{"forwardmove", "sidemove", "upmove", "buttons", "actions"};

SharedField::Kind kind_of(std::string_view name) {
    const Column* column = find_column(common_columns(), name);
    for (const EngineInfo& engine : engines()) {
        if (column == nullptr) column = find_column(engine.columns, name);
    }
    if (column == nullptr) return SharedField::Kind::unknown;
    switch (column->type) {
        case Column::Type::angle: return SharedField::Kind::angle;
        case Column::Type::text: return SharedField::Kind::text;
        case Column::Type::buttons:
        case Column::Type::events: return SharedField::Kind::names;
        default:
            return std::ranges::count(stepwise_columns, name) > 0 ? SharedField::Kind::stepwise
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

}  // namespace

std::optional<std::size_t> index_of(const TraceSource& source, std::string_view name) {
    const auto found =
        std::ranges::find_if(source.columns, [&](const auto& column) { return equal_ignoring_case(column, name); });
    if (found == source.columns.end()) return std::nullopt;
    return found - source.columns.begin();
}

bool is_row_0(const TraceSource& source, const TextRow& first_row) {
    for (const std::string_view name : {"frame", "time"}) {
        if (const auto index = index_of(source, name)) return first_row.number<double>(*index) == 0;
    }
    return true;
}

std::vector<SharedField> shared_fields(const Sources& sources, const DiffRules& rules) {
    const ColumnPlaces own = places_in(*sources[0]);
    const ColumnPlaces others = places_in(*sources[1]);
    std::set<std::string> wanted;
    for (const std::string& name : rules.columns) {
        require_column(sources, "--columns", name);
        wanted.insert(lower_case(name));
    }
    for (const auto& [name, tolerance] : rules.column_tolerances) {
        // One command may test several engines, so a column of any of them may be named.
        if (kind_of(lower_case(name)) == SharedField::Kind::unknown) require_column(sources, "--tolerance", name);
    }

    std::vector<SharedField> fields;
    for (std::size_t index = 0; index < sources[0]->columns.size(); ++index) {
        const std::string name = lower_case(sources[0]->columns[index]);
        const bool is_wanted = wanted.empty() ? own.contains(name) : wanted.contains(name);
        if (!is_wanted || !others.contains(name) || only_aligns(name, rules.align)) continue;
        fields.push_back({name, kind_of(name), {index, others.at(name)}, rules.tolerance});
        if (const Column* column = find_column(common_columns(), name))
            fields.back().is_known_in_row_0 = column->is_known_in_row_0;
        for (const auto& [column, tolerance] : rules.column_tolerances) {
            if (equal_ignoring_case(column, name)) fields.back().tolerance = tolerance;
        }
    }
    if (fields.empty()) {
        const std::string aside = rules.align == DiffRules::Align::time ? "frame, time and msec" : "frame";
        fail_to_share(sources, "column to compare, " + aside + " aside");
    }
    if (wanted.empty() && !shows_movement(sources, fields, rules))
        fail_to_share(sources, "column of position or velocity, so no motion would be compared");
    return fields;
}

std::vector<std::string> unshared_columns(const TraceSource& source, const TraceSource& other) {
    const ColumnPlaces others = places_in(other);
    std::vector<std::string> names = source.columns;
    std::erase_if(names, [&](const std::string& name) { return name.empty() || others.contains(lower_case(name)); });
    return names;
}

}  // namespace pmsim::diff
