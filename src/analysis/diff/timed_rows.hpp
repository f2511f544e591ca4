#pragma once

#include <cmath>
#include <cstddef>
#include <limits>

#include "analysis/diff/field.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::diff {

/// One trace may keep its time in 32 bits, or add it up frame by frame.
inline constexpr double time_slack = 1e-4;

inline bool is_same_time(double a, double b) { return narrow(a) == narrow(b) && std::abs(a - b) < time_slack; }

/// Reads a trace's rows with their times.
class TimedRows {
public:
    explicit TimedRows(const TraceSource& source);
    TimedRows(const TimedRows&) = delete;
    TimedRows& operator=(const TimedRows&) = delete;

    void advance();

    /// Null at the end.
    [[nodiscard]] const TextRow* row() const { return row_; }
    /// At the end, that of the last row.
    [[nodiscard]] double time() const { return time_; }
    /// The length of the latest frame that had any; at the first row, of the frame after it.
    [[nodiscard]] double frame_length() const { return frame_length_; }
    [[nodiscard]] bool is_at_row_0() const { return row_ == &first_ && is_row_0(source_, first_); }

private:
    [[nodiscard]] double time_of(const TextRow& row) const;

    const TraceSource& source_;
    std::size_t index_ = 0;
    TextRow first_;
    const TextRow* second_ = nullptr;
    const TextRow* row_ = nullptr;
    double time_ = -std::numeric_limits<double>::infinity();
    double frame_length_ = 0;
};

}  // namespace pmsim::diff
