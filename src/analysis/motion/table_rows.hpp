#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "pmsim/sim/scenario.hpp"

#include "analysis/diff/diff.hpp"
#include "analysis/motion/motion.hpp"

namespace pmsim::motion {

/// Reads a trace's rows as frames. What it has no column for is left at 0.
class TableRows {
public:
    /// Throws an `Error` if it has no positions, or neither `time` nor `frame`.
    TableRows(TraceSource trace, const Scenario& stage, bool is_at_feet);

    /// All but the engine.
    [[nodiscard]] Given given() const;
    [[nodiscard]] bool has_clock() const { return time_.has_value(); }

    /// False at the end. Throws an `Error` with the line for a cell that is no number, or a time that goes back.
    bool operator()(Frame& frame);

private:
    using Cell = std::optional<std::size_t>;
    using Cells = std::array<Cell, 3>;

    [[nodiscard]] Cell find(std::string_view name) const;
    [[nodiscard]] float number(const TextRow& row, const Cell& cell) const;
    [[nodiscard]] Vec3 vector(const TextRow& row, const Cells& cells) const;
    void read_moment(const TextRow& row, Frame& frame);
    [[noreturn]] void fail(const TextRow& row, const std::string& message) const;

    TraceSource trace_;
    double frame_seconds_;
    std::array<float, 2> soles_{};  ///< Below the origin, standing and ducked, if the trace gives the feet.
    Cell frame_ = find("frame");
    Cell time_ = find("time");
    Cells origin_{find("x"), find("y"), find("z")};
    Cells velocity_{find("vx"), find("vy"), find("vz")};
    Cells base_velocity_{find("bvx"), find("bvy"), find("bvz")};
    Cell yaw_ = find("yaw");
    Cell forwardmove_ = find("forwardmove");
    Cell sidemove_ = find("sidemove");
    Cell on_ground_ = find("onground");
    Cell on_ladder_ = find("onladder");
    Cell duck_state_ = find("duckstate");
    Cell water_level_ = find("waterlevel");
    Cell buttons_ = find("buttons");
    Cell events_ = find("events");
    std::uint64_t count_ = 0;
    double first_time_ = 0;
    double last_time_ = 0;
};

}  // namespace pmsim::motion
