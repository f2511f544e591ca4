#include "view/ordered_rows.hpp"

#include <cmath>
#include <utility>

#include <fmt/format.h>

namespace pmsim::view {

OrderedRows::OrderedRows(Feed& feed, const std::string& axis, std::vector<double> pinned_moments)
    : feed_(&feed), axis_(find_field(feed.fields, axis).value()), pinned_moments_(std::move(pinned_moments)) {}

std::optional<Sample> OrderedRows::next() {
    // Beyond any real run, and small enough to measure an axis by.
    constexpr double latest = 1e15;
    std::optional<Sample> row = feed_->next();
    if (!row) return row;
    const std::string& axis = feed_->fields[axis_].name;
    const double moment = row->cells[axis_];
    if (std::isnan(moment)) feed_->fail(fmt::format("expected a {}, found an empty cell", axis));
    if (std::abs(moment) > latest)
        feed_->fail(fmt::format("expected a {} of at most {:g}, found {}", axis, latest, moment));
    if (last_moment_ && moment < *last_moment_)
        feed_->fail(fmt::format("expected rows in order of {}, found {} after {}", axis, moment, *last_moment_));
    last_moment_ = moment;
    row->is_pinned = std::erase(pinned_moments_, moment) > 0;
    return row;
}

}  // namespace pmsim::view
