#pragma once

#include <string>
#include <vector>

#include "view/figure.hpp"
#include "view/thinning.hpp"

namespace pmsim::view {

/// Tracks that are still being filled. They share one budget of cells.
class Collector {
public:
    /// `plots` are the columns that will be drawn, besides the path and its speed.
    Collector(std::size_t cell_budget, std::vector<std::string> plots);

    /// Returns the new track's position. `fields` must last until `finish`.
    std::size_t open(std::string label, const Fields& fields, const EngineInfo* engine);
    void add(std::size_t track, Sample row);

    /// Moves the tracks into the figure, with a note if they were thinned.
    void finish(RunsFigure& figure);

private:
    struct Open {
        Track track;
        const Fields* fields;
        Thinner thinner;
    };

    [[nodiscard]] std::size_t budget_of(std::size_t track) const;

    std::size_t cell_budget_;
    std::size_t cells_in_row_ = 0;
    std::vector<std::string> detailed_;
    std::vector<Open> tracks_;
};

}  // namespace pmsim::view
