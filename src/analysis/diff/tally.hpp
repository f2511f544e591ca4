#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "analysis/diff/field.hpp"

namespace pmsim::diff {

/// Builds a `TraceDiff` from pairs of rows as they stream by.
class Tally {
public:
    Tally(const Sources& sources, const std::vector<SharedField>& fields, std::string place_name);

    /// `is_from_row_0` leaves out the columns that are not known there.
    void add(double place, const Rows& rows, bool is_from_row_0 = false);
    [[nodiscard]] bool has_difference() const { return result_.first.has_value(); }
    [[nodiscard]] TraceDiff finish() && { return std::move(result_); }

private:
    static constexpr std::size_t neighbours = 2;

    struct KeptPair {
        double place = 0;
        std::array<TextRow, 2> rows;
    };

    bool compare(double place, const Rows& rows, bool is_from_row_0);
    void count_unpaired(const Rows& rows);
    void begin_first_difference(const Rows& rows);
    [[nodiscard]] TraceDiff::Row shown(double place, const Rows& rows) const;

    Sources sources_;
    const std::vector<SharedField>& fields_;
    TraceDiff result_;
    std::array<KeptPair, neighbours> recent_;  ///< A ring of the last pairs before the first difference.
    std::uint64_t agreeing_ = 0;
};

TraceDiff compare_by_frame(const Sources& sources, const std::vector<SharedField>& fields, bool stops_at_first);
TraceDiff compare_by_time(const Sources& sources, const std::vector<SharedField>& fields, bool stops_at_first);

}  // namespace pmsim::diff
