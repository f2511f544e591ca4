#include "analysis/motion/table_rows.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

#include "analysis/diff/field.hpp"
#include "analysis/diff/trace_facts.hpp"
#include "core/text.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::motion {
namespace {

/// Longer than any session of play. It catches times that are in another unit than seconds.
constexpr double longest_seconds = 1e6;

}  // namespace

TableRows::TableRows(TraceSource trace, const Scenario& stage, bool is_at_feet)
    : trace_(std::move(trace)), frame_seconds_(stage.setup.timing.length_ms / 1000) {
    if (!origin_[0] || !origin_[1] || !origin_[2] || (!time_ && !frame_) || find("combination") || find("true_x")) {
        throw Error(fmt::format(
            "{}: expected a scenario, a recording, or one run's trace with columns such as time,x,y,z, found {}",
            trace_.name, in_quotes(fmt::format("{}", fmt::join(trace_.columns, ",")))));
    }
    if (is_at_feet) soles_ = {usual_body(*stage.engine, false).mins.z, usual_body(*stage.engine, true).mins.z};
}

Given TableRows::given() const {
    return {.velocity = velocity_[0] && velocity_[1] && velocity_[2],
            .ground = on_ground_.has_value(),
            .ducking = duck_state_.has_value(),
            .events = events_.has_value(),
            .yaw = yaw_.has_value(),
            .moves = forwardmove_ && sidemove_,
            .buttons = buttons_.has_value()};
}

bool TableRows::operator()(Frame& frame) {
    const TextRow* found = trace_.next();
    if (found == nullptr && count_ == 0) throw Error(trace_.name + ": it has no rows");
    if (found == nullptr) return false;
    const TextRow& row = *found;
    read_moment(row, frame);
    frame.duck_state = static_cast<DuckState>(std::clamp(number(row, duck_state_), 0.0F, 2.0F));
    frame.origin = vector(row, origin_);
    frame.origin.z -= soles_[frame.duck_state == DuckState::ducked ? 1 : 0];
    frame.velocity = vector(row, velocity_);
    frame.base_velocity = vector(row, base_velocity_);
    frame.view.yaw = number(row, yaw_);
    frame.forwardmove = number(row, forwardmove_);
    frame.sidemove = number(row, sidemove_);
    frame.on_ground = number(row, on_ground_) != 0;
    frame.on_ladder = number(row, on_ladder_) != 0;
    frame.water_level = static_cast<std::uint8_t>(std::clamp(number(row, water_level_), 0.0F, 3.0F));
    if (buttons_) frame.buttons = buttons_named(row.text(*buttons_));
    if (events_) frame.events = events_named(row.text(*events_));
    ++count_;
    return true;
}

void TableRows::read_moment(const TextRow& row, Frame& frame) {
    const double number = frame_ ? diff::number_in<double>(trace_, row, *frame_) : static_cast<double>(count_);
    if (number < 0 || number > 1e15) fail(row, "expected a frame from 0 to 1e15, found " + to_text(number));
    const double time = time_ ? diff::number_in<double>(trace_, row, *time_) : number * frame_seconds_;
    if (count_ == 0) first_time_ = last_time_ = time;
    if (time < std::exchange(last_time_, time)) fail(row, "the time goes back");
    if (time - first_time_ > longest_seconds)
        fail(row, fmt::format("expected a time in seconds, within {} of the first, found {}", longest_seconds,
                              to_text(time)));
    frame.number = static_cast<std::uint64_t>(number);
    frame.time = time;
}

TableRows::Cell TableRows::find(std::string_view name) const { return diff::index_of(trace_, name); }

float TableRows::number(const TextRow& row, const Cell& cell) const {
    const float value = cell ? diff::number_in<float>(trace_, row, *cell) : 0;
    if (!is_within(value, Range{}))
        fail(row, fmt::format("column '{}': expected a number {}, found {}", trace_.columns[*cell], describe(Range{}),
                              to_text(value)));
    return value;
}

Vec3 TableRows::vector(const TextRow& row, const Cells& cells) const {
    return {number(row, cells[0]), number(row, cells[1]), number(row, cells[2])};
}

void TableRows::fail(const TextRow& row, const std::string& message) const {
    throw Error(fmt::format("{}: line {}: {}", trace_.name, row.line, message));
}

}  // namespace pmsim::motion
