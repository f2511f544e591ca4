#include "view/thinning.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace pmsim {
namespace {

/// How much longer the stretches of the columns that are not drawn are.
constexpr std::uint64_t coarseness = 16;

std::size_t count_marked(const std::vector<std::uint8_t>& marks) { return std::ranges::count(marks, 1); }

}  // namespace

void Thinner::add(Sample row, std::size_t budget) {
    row.index = rows_seen_++;
    events_seen_ += row.events.any() ? 1 : 0;
    pinned_ += row.is_pinned ? 1 : 0;
    rows_.push_back(std::move(row));
    if (rows_.size() >= 2 * workable(budget)) thin_to(workable(budget));
}

std::vector<Sample> Thinner::finish(std::size_t budget) {
    if (!rows_.empty() && rows_.size() > workable(budget)) thin_to(workable(budget));
    return std::move(rows_);
}

/// A quarter of it must hold the ends, the pinned rows and two peaks of each column, and the rest one event of each
/// kind.
std::size_t Thinner::workable(std::size_t budget) const {
    return std::max(budget, 4 * (2 + pinned_ + 2 * rows_.front().cells.size()) + 2 * event_table.size());
}

void Thinner::thin_to(std::size_t budget) {
    std::vector<std::size_t> all_columns(rows_.front().cells.size());
    std::iota(all_columns.begin(), all_columns.end(), 0);
    Marks certain = mark_events(budget - budget / 4);
    certain.front() = certain.back() = 1;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (rows_[i].is_pinned) certain[i] = 1;
    }

    Marks keep;
    for (;; stretch_ *= 2) {
        keep = certain;
        mark_peaks(detailed_, stretch_, keep);
        if (count_marked(keep) > budget) continue;
        mark_peaks(all_columns, stretch_ * coarseness, keep);
        if (count_marked(keep) <= budget) break;
    }
    std::vector<Sample> kept;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (keep[i] != 0) kept.push_back(std::move(rows_[i]));
    }
    rows_ = std::move(kept);
}

/// Marks the first event of each kind in each of that kind's stretches, which at first are one row long.
Thinner::Marks Thinner::mark_events(std::size_t budget) {
    for (;;) {
        Marks keep(rows_.size());
        std::array<std::uint64_t, event_table.size()> counts{};
        std::array<std::uint64_t, event_table.size()> next_stretch{};
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            for (std::uint32_t bits = rows_[i].events.bits(); bits != 0; bits &= bits - 1) {
                const int kind = std::countr_zero(bits);
                const std::uint64_t stretch = rows_[i].index / event_stretches_[kind];
                if (stretch < next_stretch[kind]) continue;
                next_stretch[kind] = stretch + 1;
                ++counts[kind];
                keep[i] = 1;
            }
        }
        if (count_marked(keep) <= budget) return keep;
        event_stretches_[std::ranges::max_element(counts) - counts.begin()] *= 2;
    }
}

void Thinner::mark_peaks(const std::vector<std::size_t>& columns, std::uint64_t stretch, Marks& keep) const {
    for (std::size_t first = 0, end = 0; first < rows_.size(); first = end) {
        const std::uint64_t limit = (rows_[first].index / stretch + 1) * stretch;
        while (end < rows_.size() && rows_[end].index < limit) ++end;
        for (const std::size_t column : columns) {
            const auto at = [&](std::size_t row) { return rows_[row].cells[column]; };
            std::size_t lowest = first;
            std::size_t highest = first;
            for (std::size_t row = first + 1; row < end; ++row) {
                if (at(row) < at(lowest) || std::isnan(at(lowest))) lowest = row;
                if (at(row) > at(highest) || std::isnan(at(highest))) highest = row;
            }
            keep[lowest] = keep[highest] = 1;
        }
    }
}

}  // namespace pmsim
