#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "view/feed.hpp"
#include "view/figure.hpp"

namespace pmsim::view {

/// A place in a feed, between two rows. It hands each row to `keep` as it passes.
class Playhead {
public:
    /// `axis` names the column that orders the rows.
    Playhead(Feed& feed, std::string label, const std::string& axis, std::function<void(Sample)> keep);

    void advance();

    [[nodiscard]] const std::string& label() const { return label_; }
    [[nodiscard]] const Fields& fields() const { return feed_->fields; }
    /// Nothing at the end.
    [[nodiscard]] const std::optional<Sample>& ahead() const { return ahead_; }
    /// Empty at the start.
    [[nodiscard]] const std::vector<double>& behind() const { return behind_; }
    /// Infinite at the end and at the start.
    [[nodiscard]] double time_ahead() const;
    [[nodiscard]] double time_behind() const;

private:
    Feed* feed_;
    std::string label_;
    std::size_t axis_;
    std::function<void(Sample)> keep_;
    std::optional<Sample> ahead_;
    std::vector<double> behind_;
};

/// Advances them together until one of the later ones parts from the first. `track` is its position among them.
std::optional<FirstDifference> find_first_difference(std::vector<Playhead>& playheads, const std::string& axis);

}  // namespace pmsim::view
