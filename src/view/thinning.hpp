#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "view/sheet.hpp"

namespace pmsim {

/// Keeps a bounded number of the rows that stream by, unchanged and in order. Until they outgrow the budget that is
/// all of them. After that it is the first and the last, those that are pinned or have events, and in each stretch of
/// rows those where a column is lowest and highest. If events alone outgrow the budget, the commonest kinds are thinned
/// too.
class Thinner {
public:
    /// `detailed` lists the columns that are drawn. The others' peaks are kept over longer stretches.
    explicit Thinner(std::vector<std::size_t> detailed = {}) : detailed_(std::move(detailed)) {
        event_stretches_.fill(1);
    }

    /// `budget` is in rows. It may shrink from call to call, and it is raised to what any run's peaks need.
    void add(Sample row, std::size_t budget);
    [[nodiscard]] std::vector<Sample> finish(std::size_t budget);

    [[nodiscard]] std::uint64_t rows_seen() const { return rows_seen_; }
    /// How many of them had an event.
    [[nodiscard]] std::uint64_t events_seen() const { return events_seen_; }

private:
    using Marks = std::vector<std::uint8_t>;

    [[nodiscard]] std::size_t workable(std::size_t budget) const;
    void thin_to(std::size_t budget);
    Marks mark_events(std::size_t budget);
    void mark_peaks(const std::vector<std::size_t>& columns, std::uint64_t stretch, Marks& keep) const;

    std::vector<std::size_t> detailed_;
    std::vector<Sample> rows_;
    std::uint64_t rows_seen_ = 0;
    std::uint64_t events_seen_ = 0;
    std::size_t pinned_ = 0;
    // Stretches only ever double, so a long one's peak is among the peaks already kept for its halves.
    std::uint64_t stretch_ = 2;
    std::array<std::uint64_t, event_table.size()> event_stretches_{};
};

}  // namespace pmsim
