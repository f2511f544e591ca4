#include "view/collector.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"

namespace pmsim::view {
namespace {

/// `frame` and `time` take two cells each, and the player's box takes one.
constexpr std::size_t extra_cells = 3;

}  // namespace

Collector::Collector(std::size_t cell_budget, std::vector<std::string> plots)
    : cell_budget_(cell_budget), detailed_(std::move(plots)) {
    detailed_.insert(detailed_.end(), {"x", "y", "z", "speed", "error"});
}

std::size_t Collector::open(std::string label, const Fields& fields, const EngineInfo* engine) {
    if (tracks_.size() == limits::runs_in_view)
        throw Error(fmt::format("{}: past the limit of {} runs in one view", label, limits::runs_in_view));
    std::vector<std::size_t> columns;
    for (const std::string& name : detailed_) {
        if (const auto column = find_field(fields, lower_case(name))) columns.push_back(*column);
    }
    cells_in_row_ += fields.size() + extra_cells;
    tracks_.push_back({{.label = std::move(label), .engine = engine}, &fields, Thinner(std::move(columns))});
    return tracks_.size() - 1;
}

void Collector::add(std::size_t track, Sample row) { tracks_[track].thinner.add(std::move(row), budget_of(track)); }

/// What the short tracks leave unused goes to the long ones, so that 20 fps beside 1000 does not halve the latter.
std::size_t Collector::budget_of(std::size_t track) const {
    const std::uint64_t even_share = cell_budget_ / cells_in_row_;
    std::uint64_t cells = cell_budget_;
    std::uint64_t cells_in_row = cells_in_row_;
    for (const Open& other : tracks_) {
        if (&other == &tracks_[track] || other.thinner.rows_seen() > even_share) continue;
        cells -= other.thinner.rows_seen() * (other.fields->size() + extra_cells);
        cells_in_row -= other.fields->size() + extra_cells;
    }
    return cells / cells_in_row;
}

void Collector::finish(RunsFigure& figure) {
    std::uint64_t rows = 0;
    std::uint64_t kept = 0;
    std::uint64_t events = 0;
    std::uint64_t events_kept = 0;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
        auto& [track, fields, thinner] = tracks_[i];
        track.sheet = {*fields, thinner.finish(budget_of(i))};
        rows += thinner.rows_seen();
        kept += track.sheet.rows.size();
        events += thinner.events_seen();
        events_kept += std::ranges::count_if(track.sheet.rows, [](const Sample& row) { return row.events.any(); });
        figure.tracks.push_back(std::move(track));
    }
    if (kept == rows) return;
    const std::string which = events_kept == events
                                  ? "every event"
                                  : fmt::format("{} of the {} rows with events, the rarest kinds first",
                                                with_commas(events_kept), with_commas(events));
    figure.notes.push_back(fmt::format("Thinned to {} of {} rows, keeping the peaks of each column and {}.",
                                       with_commas(kept), with_commas(rows), which));
}

}  // namespace pmsim::view
