#pragma once

#include <optional>
#include <string>
#include <vector>

#include "view/feed.hpp"

namespace pmsim::view {

/// A feed's rows, which must be in order along the column that the tracks are overlaid by.
class OrderedRows {
public:
    /// The first row at each of `pinned_moments` is pinned.
    OrderedRows(Feed& feed, const std::string& axis, std::vector<double> pinned_moments = {});

    /// Nothing at the end.
    std::optional<Sample> next();

private:
    Feed* feed_;
    std::size_t axis_;
    std::vector<double> pinned_moments_;
    std::optional<double> last_moment_;
};

}  // namespace pmsim::view
