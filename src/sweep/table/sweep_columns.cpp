#include "sweep/table/sweep_columns.hpp"

#include <algorithm>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/formats/scenario_source.hpp"

#include "analysis/observer/observer.hpp"
#include "core/text.hpp"
#include "scenario/field_names.hpp"
#include "sweep/table/fingerprint.hpp"
#include "sweep/table/sweep_table.hpp"

namespace pmsim {
namespace {

using Positions = std::vector<std::size_t>;

/// The column that `name_beside` named.
std::optional<std::size_t> longest_of_stem(const TableReader& reader, std::string_view stem) {
    const std::vector<std::string>& names = reader.columns();
    std::optional<std::size_t> longest;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (is_name_of_stem(names[i], stem) && (!longest || names[i].size() > names[*longest].size())) longest = i;
    }
    return longest ? longest : reader.find_column(stem);
}

template <class Names>
Positions positions_of(const TableReader& reader, const Names& names) {
    Positions found;
    for (const std::string_view name : names) {
        if (const std::optional<std::size_t> column = reader.find_column(name)) found.push_back(*column);
    }
    return found;
}

Positions joined_positions(std::initializer_list<Positions> parts) {
    Positions all;
    for (const Positions& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

Positions closing_counts_in(const TableReader& reader) {
    Positions found;
    for (const std::string& stem : closing_count_stems()) {
        if (const std::optional<std::size_t> column = longest_of_stem(reader, stem)) found.push_back(*column);
    }
    return found;
}

bool names_a_path(std::string_view name) {
    return find_setting(scenario_keys(), name.substr(0, name.find('.'))) != nullptr;
}

}  // namespace

void SweepColumns::find_added(const TableReader& reader) {
    // In a file of release 1.0.0, a column of that name is a measure.
    fingerprint = longest_of_stem(reader, fingerprint_column);
    if (fingerprint && !is_fingerprint(reader.text(*fingerprint))) fingerprint.reset();
    if (fingerprint) counts = closing_counts_in(reader);
    if (!reader.find_column("hash")) method = reader.find_column("method");
    if (const auto late = reader.find_column(late_observer_column); late && method) counts.push_back(*late);
    if (reader.columns().front() == "index") index = 0;
}

SweepColumns::SweepColumns(const TableReader& reader) {
    find_added(reader);
    const std::vector<std::string>& names = reader.columns();
    const Positions fields =
        method ? positions_of(reader, observer_fields()) : positions_of(reader, summary_field_names());
    const Positions closing =
        positions_of(reader, std::array<std::string_view, 4>{"passed", error_column, combination_column, total_column});
    const Positions known = joined_positions({fields, closing});
    const bool keeps_known_order = !fields.empty() && std::ranges::is_sorted(known);
    const std::size_t first_field = fields.empty() ? 0 : std::ranges::min(fields);

    Positions measures;
    is_in_order = keeps_known_order;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (is_added(i) || std::ranges::count(known, i) > 0) continue;
        const bool is_path = names_a_path(names[i]);
        const bool is_in_front = i < first_field;
        const bool is_among_measures =
            keeps_known_order && i > fields.back() && !closing.empty() && i < closing.front();
        const bool may_be_axis = is_path || is_in_front;
        const bool may_be_measure = !is_path || is_among_measures;
        if (may_be_axis) varied.push_back(i);
        if (may_be_measure) measures.push_back(i);
        if (may_be_axis && may_be_measure) doubtful.push_back(i);
        is_in_order = is_in_order && (is_in_front ? is_path : is_among_measures);
    }
    results = joined_positions({fields, measures, closing});
}

std::vector<std::string> observer_fields() {
    std::vector<std::string_view> names = names_of(method_summary_columns());
    std::erase(names, late_observer_column);
    return {names.begin(), names.end()};
}

std::vector<std::string> usual_methods() {
    const std::vector<std::string_view> names = split(default_methods, ',');
    return {names.begin(), names.end()};
}

}  // namespace pmsim
