#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "formats/table/table_reader.hpp"

namespace pmsim {

/// What each column of a sweep's table is, in whatever order another program has left them. All are positions.
struct SweepColumns {
    /// The reader stands at its first row.
    explicit SweepColumns(const TableReader& reader);

    /// Whether a file of release 1.0.0 would lack the column.
    [[nodiscard]] bool is_added(std::size_t column) const {
        return column == fingerprint || column == index || std::ranges::count(counts, column) > 0;
    }

    /// Those that may be axes, in the file's order.
    std::vector<std::size_t> varied;
    /// Those that may be measures too: a path's name among the measures, or another name in front of the results.
    std::vector<std::size_t> doubtful;
    /// Those that may be results, in the order in which a sweep writes them, without the fingerprint and the `counts`.
    std::vector<std::size_t> results;

    std::optional<std::size_t> fingerprint;
    std::vector<std::size_t> counts;    ///< The closing ones that it has, in order.
    std::optional<std::size_t> method;  ///< If the rows are the observer's.
    std::optional<std::size_t> index;   ///< What pandas' `reset_index` puts first. It is no part of the sweep.

    /// Whether the file has them as a sweep writes them.
    bool is_in_order = false;

private:
    /// Sets `fingerprint`, `counts`, `method` and `index`.
    void find_added(const TableReader& reader);
};

/// Those of the observer's summary that stand before the closing columns.
std::vector<std::string> observer_fields();

/// The observer's default ones, in their order.
std::vector<std::string> usual_methods();

}  // namespace pmsim
