#include "sweep/table/grid_evidence.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace pmsim {
namespace {

constexpr std::uint64_t most_combinations_in_evidence = 1 << 20;

bool are_seen_to_differ(std::size_t a, std::size_t b) { return a != 0 && b != 0 && a != b; }

}  // namespace

GridEvidence::GridEvidence(const SweepColumns& columns, std::uint64_t total) : total_(total) {
    for (const std::size_t column : columns.varied)
        candidates_.push_back({column, std::ranges::count(columns.doubtful, column) > 0});
}

void GridEvidence::add(std::uint64_t combination, std::span<const std::string> labels) {
    if (combination == 0 || combination > most_combinations_in_evidence) return;
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
        std::vector<std::size_t>& values = candidates_[i].values;
        if (values.size() < combination) values.resize(combination);
        values[combination - 1] = std::hash<std::string>{}(labels[i]) | 1;
    }
}

/// The longest that the blocks can be in which the column keeps one value. 0 is endless.
std::uint64_t GridEvidence::block_size(const Candidate& candidate) const {
    std::uint64_t size = total_;
    for (std::size_t i = 1; i < candidate.values.size(); ++i) {
        if (are_seen_to_differ(candidate.values[i - 1], candidate.values[i])) size = std::gcd(size, i);
    }
    return size;
}

/// In a grid, each axis goes through the same values in every block of the axes before it.
bool GridEvidence::is_grid(const Candidates& order) const {
    std::uint64_t period = total_;
    for (const Candidate* axis : order) {
        for (std::size_t i = period; i < axis->values.size(); ++i) {
            if (are_seen_to_differ(axis->values[i - period], axis->values[i])) return false;
        }
        period = std::gcd(period, block_size(*axis));
    }
    return true;
}

std::size_t GridEvidence::distinct_rows(const Candidates& some) {
    std::vector<std::size_t> rows(some.empty() ? 0 : some.front()->values.size());
    for (const Candidate* candidate : some) {
        for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = rows[i] * 1'000'003 + candidate->values[i];
    }
    std::ranges::sort(rows);
    return static_cast<std::size_t>(std::unique(rows.begin(), rows.end()) - rows.begin());
}

GridEvidence::Axes GridEvidence::axes() const {
    Candidates chosen;
    for (const Candidate& candidate : candidates_) chosen.push_back(&candidate);
    for (const Candidate& candidate : candidates_) {
        if (!candidate.is_doubtful || candidate.values.empty()) continue;
        Candidates others = chosen;
        std::erase(others, &candidate);
        if (distinct_rows(others) == distinct_rows(chosen)) chosen = others;
    }

    Axes found{.form_a_grid = is_grid(chosen)};
    if (!found.form_a_grid) {
        Candidates by_pace = chosen;
        // Less 1, an endless block is the largest.
        std::ranges::stable_sort(by_pace, std::greater{}, [&](const Candidate* axis) { return block_size(*axis) - 1; });
        found.form_a_grid = is_grid(by_pace);
        if (found.form_a_grid) chosen = by_pace;
    }
    for (const Candidate* axis : chosen) found.columns.push_back(axis->column);
    return found;
}

}  // namespace pmsim
