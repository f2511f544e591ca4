#include "analysis/diff/tally.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/text.hpp"

namespace pmsim::diff {
namespace {

/// Whether both are empty, or are one plain decimal that a float can hold. Most cells are, and so are never parsed.
bool is_same_decimal(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    const auto is_shared_digit = [&](std::size_t i) { return a[i] == b[i] && a[i] >= '0' && a[i] <= '9'; };
    if (a.size() < 2) return a.empty() || is_shared_digit(0);
    bool has_point = false;
    for (std::size_t i = a.size() - 1; i > 0; --i) {
        if (is_shared_digit(i)) continue;
        if (a[i] != '.' || b[i] != '.' || i + 1 == a.size() || std::exchange(has_point, true)) return false;
    }
    return (is_shared_digit(0) || (a[0] == '-' && b[0] == '-')) &&
           a.size() < std::numeric_limits<float>::max_exponent10;
}

}  // namespace

Tally::Tally(const Sources& sources, const std::vector<SharedField>& fields, std::string place_name)
    : sources_(sources), fields_(fields) {
    result_.names = {sources[0]->name, sources[1]->name};
    result_.place_name = std::move(place_name);
    for (const SharedField& field : fields) result_.columns.push_back({field.name});
}

void Tally::add(double place, const Rows& rows, bool is_from_row_0) {
    const bool is_paired = rows[0] != nullptr && rows[1] != nullptr;
    if (!is_paired) count_unpaired(rows);
    const bool agrees = is_paired && compare(place, rows, is_from_row_0);
    if (agrees && !result_.first) {
        KeptPair& kept = recent_[agreeing_++ % neighbours];
        kept.place = place;
        kept.rows[0] = *rows[0];
        kept.rows[1] = *rows[1];
        return;
    }
    if (!result_.first) begin_first_difference(rows);
    if (result_.first->rows.size() <= result_.first->index + neighbours)
        result_.first->rows.push_back(shown(place, rows));
}

bool Tally::compare(double place, const Rows& rows, bool is_from_row_0) {
    bool agrees = true;
    for (const SharedField& field : fields_) {
        if (is_same_decimal(rows[0]->text(field.index[0]), rows[1]->text(field.index[1]))) continue;
        if (is_from_row_0 && !field.is_known_in_row_0) continue;
        TraceDiff::ColumnResult& result = result_.columns[&field - fields_.data()];
        const double gap = distance(field, sources_, rows);
        if (gap == 0) continue;
        if (gap > result.largest) {
            result.largest = gap;
            result.place = to_text(place);
            for (const std::size_t side : {0, 1}) result.cells[side] = rows[side]->text(field.index[side]);
        }
        if (gap <= field.tolerance) continue;
        ++result.rows_beyond;
        agrees = false;
    }
    if (!is_from_row_0 || std::ranges::any_of(fields_, &SharedField::is_known_in_row_0)) ++result_.pairs;
    if (!agrees) ++result_.differing_pairs;
    return agrees;
}

void Tally::count_unpaired(const Rows& rows) {
    const std::size_t side = rows[0] != nullptr ? 0 : 1;
    ++result_.unpaired_rows[side];
    // Holding the row to itself finds a number that is not one.
    for (const SharedField& field : fields_) {
        const SharedField own{.kind = field.kind, .index = {field.index[side], field.index[side]}};
        distance(own, {sources_[side], sources_[side]}, {rows[side], rows[side]});
    }
}

void Tally::begin_first_difference(const Rows& rows) {
    TraceDiff::FirstDifference first;
    for (std::uint64_t i = agreeing_ - std::min<std::uint64_t>(agreeing_, neighbours); i < agreeing_; ++i) {
        const KeptPair& kept = recent_[i % neighbours];
        first.rows.push_back(shown(kept.place, {&kept.rows.front(), &kept.rows.back()}));
    }
    first.index = first.rows.size();
    for (std::size_t i = 0; i < fields_.size(); ++i) {
        if (result_.columns[i].rows_beyond > 0) first.columns.push_back(i);
    }
    const std::size_t side = rows[0] != nullptr ? 0 : 1;
    if (are_sweeps(sources_)) first.settings = settings_in(*sources_[side], *rows[side]);
    result_.first = std::move(first);
}

TraceDiff::Row Tally::shown(double place, const Rows& rows) const {
    TraceDiff::Row row{to_text(place)};
    for (const std::size_t side : {0, 1}) {
        if (rows[side] == nullptr) continue;
        row.lines[side] = rows[side]->line;
        for (const SharedField& field : fields_) row.cells[side].emplace_back(rows[side]->text(field.index[side]));
    }
    return row;
}

}  // namespace pmsim::diff
