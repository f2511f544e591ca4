#include "view/playhead.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include <fmt/format.h>

namespace pmsim::view {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
/// Beyond any real run, and small enough to measure an axis by.
constexpr double latest_time = 1e15;

}  // namespace

Playhead::Playhead(Feed& feed, std::string label, const std::string& axis, std::function<void(Sample)> keep)
    : feed_(&feed), label_(std::move(label)), axis_(find_field(feed.fields, axis).value()), keep_(std::move(keep)) {
    advance();
}

void Playhead::advance() {
    if (ahead_) {
        behind_ = ahead_->cells;
        keep_(std::move(*ahead_));
    }
    ahead_ = feed_->next();
    if (!ahead_) return;
    const Field& axis = fields()[axis_];
    if (std::isnan(time_ahead())) feed_->fail(fmt::format("expected a {}, found an empty cell", axis.name));
    if (std::abs(time_ahead()) > latest_time)
        feed_->fail(fmt::format("expected a {} of at most {:g}, found {}", axis.name, latest_time, time_ahead()));
    if (time_ahead() < time_behind())
        feed_->fail(
            fmt::format("expected rows in order of {}, found {} after {}", axis.name, time_ahead(), time_behind()));
}

double Playhead::time_ahead() const { return ahead_ ? ahead_->cells[axis_] : never; }

double Playhead::time_behind() const { return behind_.empty() ? -never : behind_[axis_]; }

}  // namespace pmsim::view
