#include "input/planner/view_search.hpp"

#include <utility>
#include <vector>

#include "input/planner/pair_index.hpp"

namespace pmsim::planner {
namespace {

/// Fewer views than this are tried sooner than the index is read.
constexpr int fewest_indexed_views = 24;

/// Whether a pair is surely more than `error` from a direction. It spares most arctangents of a search.
bool is_farther_than(double error, const MovePair& pair, const math::SinCos& direction) {
    const double gap = pair.forward * direction.sin - pair.left * direction.cos;
    const double allowed = error + 1e-12;
    return gap * gap > allowed * allowed * (pair.forward * pair.forward + pair.left * pair.left);
}

/// Pairs repeat every quarter turn, so it looks at no more views than that. They are counted from the first of those.
class ViewSearch {
public:
    ViewSearch(double wish, const Window& window, double top_speed)
        : window_(window),
          top_speed_(top_speed),
          wish_cell_(cell_of(wish)),
          // A wish that has rounded to a whole turn is in cell 0, and so has the greatest fraction possible.
          fraction_(std::min(wish - wish_cell_ * grid_step, grid_step)),
          within_cell_(math::sin_cos(fraction_)),
          views_(std::min(window.width(), quarter_cells)),
          first_view_(window.low + (window.width() - views_) / 2) {}

    Choice try_every_view() {
        best_miss_ = no_miss;
        for (int view = 0; view < views_; ++view) try_view(view);
        return best_;
    }

    /// Tries only the views that have a pair near the fraction, and reaches further until the best is that near.
    Choice try_likely_views() {
        if (views_ < fewest_indexed_views) return try_every_view();
        std::vector<int> likely;
        for (double reach = PairIndex::spacing * quarter_cells / views_; reach < grid_step / 64; reach *= 4) {
            list_views_within(reach, likely);
            best_miss_ = no_miss;
            for (const int view : likely) try_view(view);
            if (best_miss_ <= Miss{0, reach}) return best_;
        }
        return try_every_view();
    }

private:
    /// How many cells the pair's view is outside the window, and how far its fraction is from the wish's.
    using Miss = std::pair<int, double>;
    static constexpr Miss no_miss{grid_cells, 0};

    /// In order, since the earlier view wins a tie.
    void list_views_within(double reach, std::vector<int>& views) const {
        views.clear();
        PairIndex::shared().for_each_near(fraction_, reach, [&](int cell) {
            const int view = wrap_cell(wish_cell_ - cell - first_view_) % quarter_cells;
            if (view < views_) views.push_back(view);
        });
        // The pairs that enclose the two ends may belong to views just beyond them.
        if (window_.width() > views_) views.insert(views.end(), {0, views_ - 1});
        std::ranges::sort(views);
        views.erase(std::unique(views.begin(), views.end()), views.end());
    }

    void try_view(int view) {
        const math::SinCos direction =
            angle_sum(GridCompass::shared().sin_cos(wrap_cell(wish_cell_ - first_view_ - view)), within_cell_);
        const auto [below, above] = enclosing_pairs(direction, {.shortest = top_speed_, .has_diagonals = false});
        for (const MovePair& pair : {below, above}) {
            if (best_miss_.first == 0 && is_farther_than(best_miss_.second, pair, direction)) continue;
            const double angle = wrapped_positive(angle_of(pair));
            const int cell = wrap_cell(wish_cell_ - cell_of(angle));
            const Miss miss{window_.distance_to(cell), std::abs(angle - cell_of(angle) * grid_step - fraction_)};
            if (miss >= best_miss_) continue;
            best_ = {pair, window_.brought_in(cell)};
            best_miss_ = miss;
        }
    }

    Window window_;
    double top_speed_;
    int wish_cell_;
    double fraction_;
    math::SinCos within_cell_;
    int views_;
    int first_view_;
    Choice best_;
    Miss best_miss_ = no_miss;
};

}  // namespace

Choice choose_within_window(double wish, const Window& window, double top_speed) {
    return ViewSearch(wish, window, top_speed).try_likely_views();
}

Choice choose_by_trying_every_view(double wish, const Window& window, double top_speed) {
    return ViewSearch(wish, window, top_speed).try_every_view();
}

}  // namespace pmsim::planner
