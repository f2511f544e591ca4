#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/table/text_row.hpp"

namespace pmsim {

struct EngineInfo;

/// One of the two traces to compare.
struct TraceSource {
    std::string name;
    std::vector<std::string> columns;
    /// Null at the end. A row lasts until the next call.
    std::function<const TextRow*()> next;
    const EngineInfo* engine = nullptr;  ///< If that is known.
};

/// How a program other than pmsim gives positions and velocities.
struct Convention {
    struct Axis {
        std::size_t index = 0;
        bool is_reversed = false;

        bool operator==(const Axis&) const = default;
    };

    double scale = 1;                           ///< One of pmsim's units, in its own.
    std::array<Axis, 3> axes{{{0}, {1}, {2}}};  ///< Which of its own are pmsim's x, y and z.
    bool is_at_feet = false;

    bool operator==(const Convention&) const = default;
};

/// How two traces are paired up, and what counts as a difference.
struct DiffRules {
    enum class Align : std::uint8_t { frame, time };

    Align align = Align::frame;
    std::vector<std::string> columns;  ///< With none, all that both traces have.
    double tolerance = 0;              ///< Not for flags, nor for what a sweep varies or counts.
    std::vector<std::pair<std::string, double>> column_tolerances;  ///< Each in place of `tolerance`.
    bool needs_motion = false;  ///< Without `columns`, only a position or a velocity will do, however thin a trace is.
    Convention convention;      ///< Of B.
    bool stops_at_first = false;  ///< No row after the first difference is compared.
};

/// What comparing two traces found. Each array holds A's and then B's.
struct TraceDiff {
    struct ColumnResult {
        std::string name;
        std::uint64_t rows_beyond = 0;  ///< Those that differ by more than the tolerance.
        double largest = 0;             ///< Infinite for a difference that has no size, as between texts.
        std::string place;              ///< Of the largest difference, as are the cells.
        std::array<std::string, 2> cells;
    };

    struct Row {
        std::string place;
        std::array<std::uint64_t, 2> lines{};           ///< 0 where a trace has no such row.
        std::array<std::vector<std::string>, 2> cells;  ///< One for each of `columns`.
    };

    struct FirstDifference {
        std::vector<Row> rows;  ///< It and its neighbours.
        std::size_t index = 0;  ///< Its own, among those.
        std::vector<std::size_t> columns;
        std::string settings;  ///< In a sweep, what the combination varies, such as "fps_max=60".
    };

    std::array<std::string, 2> names;
    std::array<std::vector<std::string>, 2> unshared_columns;
    std::string place_name;  ///< What places count: "frame", "time", "row" or a sweep's "combination".
    std::vector<ColumnResult> columns;
    std::uint64_t pairs = 0;
    std::uint64_t differing_pairs = 0;
    std::array<std::uint64_t, 2> unpaired_rows{};
    std::optional<FirstDifference> first;  ///< Nothing when the traces agree.
};

/// It needs constant memory. Throws an `Error` if there is nothing to compare, or a number is not one.
TraceDiff compare_traces(const TraceSource& ours, const TraceSource& theirs, const DiffRules& rules);

}  // namespace pmsim
