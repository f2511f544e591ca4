#include <algorithm>
#include <cmath>
#include <deque>
#include <list>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/core/error.hpp"

#include "view/comparison.hpp"
#include "view/figure.hpp"
#include "view/observed_tracks.hpp"
#include "view/ordered_rows.hpp"
#include "world/world.hpp"

namespace pmsim::view {
namespace {

using Feeds = std::vector<std::unique_ptr<Feed>>;

template <class Item>
void add_once(std::vector<Item>& list, const std::type_identity_t<Item>& item) {
    if (std::ranges::count(list, item) == 0) list.push_back(item);
}

const Scenario* scenario_in(const ViewInput& input) { return std::get_if<Scenario>(&input.content); }

/// The scenario whose world is drawn round the input, if there is one.
const Scenario* setting_of(const ViewInput& input) { return input.backdrop ? &*input.backdrop : scenario_in(input); }

Feeds open_feeds(ViewRequest& request) {
    const auto set = std::ranges::find_if(request.inputs, setting_of);
    const EngineInfo* likely = set != request.inputs.end() ? setting_of(*set)->engine : nullptr;
    Feeds feeds;
    for (ViewInput& input : request.inputs) {
        const Scenario* scenario = scenario_in(input);
        feeds.push_back(scenario != nullptr ? scenario_feed(*scenario)
                                            : trace_feed(std::get<TableReader>(input.content), likely));
    }
    return feeds;
}

/// A run or a trace on its way into a track.
class RunReader {
public:
    RunReader(Feed& feed, OrderedRows rows, std::function<void(Sample)> keep)
        : rows_(std::move(rows)), keep_(std::move(keep)) {
        if (find_field(feed.fields, "time") && !find_field(feed.fields, "events"))
            teleports_.emplace(feed.fields, feed.engine, keep_);
    }

    /// False at the end.
    bool read_row() {
        std::optional<Sample> row = rows_.next();
        if (!row) {
            if (teleports_) teleports_->finish();
        } else if (teleports_) {
            teleports_->add(std::move(*row));
        } else {
            keep_(std::move(*row));
        }
        return row.has_value();
    }

private:
    OrderedRows rows_;
    std::function<void(Sample)> keep_;
    std::optional<TeleportFinder> teleports_;
};

/// The runs and traces become the first tracks, in order, and what an observer drew follows. Returns the position of
/// each input's first track.
std::vector<std::size_t> collect_tracks(const ViewRequest& request, const Feeds& feeds, std::size_t cell_budget,
                                        RunsFigure& figure) {
    Collector collector(cell_budget, request.plots);
    std::vector<std::size_t> tracks(feeds.size());
    std::vector<std::size_t> runs;
    std::vector<std::size_t> observations;
    for (std::size_t i = 0; i < feeds.size(); ++i)
        (ObservedTracks::suits(feeds[i]->fields) ? observations : runs).push_back(i);

    std::vector<const ViewInput*> compared;
    for (const std::size_t i : runs) {
        tracks[i] = collector.open(request.inputs[i].label, feeds[i]->fields, feeds[i]->engine);
        compared.push_back(&request.inputs[i]);
    }
    Comparison comparison = compare_runs(compared, figure.axis);
    figure.differences = std::move(comparison.differences);
    figure.notes = std::move(comparison.notes);

    std::list<RunReader> readers;
    for (const std::size_t i : runs) {
        readers.emplace_back(*feeds[i], OrderedRows(*feeds[i], figure.axis, comparison.moments),
                             [&collector, track = tracks[i]](Sample row) { collector.add(track, std::move(row)); });
    }
    // A row of each in turn, so that the collector can share its budget out as they go.
    while (!readers.empty()) readers.remove_if([](RunReader& reader) { return !reader.read_row(); });

    std::deque<ObservedTracks> observed;
    for (const std::size_t i : observations) {
        const std::string prefix = observations.size() > 1 ? request.inputs[i].label + ", " : "";
        ObservedTracks& paths = observed.emplace_back(feeds[i]->fields, feeds[i]->engine, prefix, collector);
        tracks[i] = paths.true_track();
        for (OrderedRows rows(*feeds[i], figure.axis); const std::optional<Sample> row = rows.next();) paths.add(*row);
        paths.finish();
    }
    collector.finish(figure);
    return tracks;
}

struct PlayedTrack {
    const Scenario* scenario;
    Track* track;
};

void add_worlds(const std::vector<PlayedTrack>& played, RunsFigure& figure) {
    for (const auto& [scenario, track] : played) {
        if (const Faces faces = world_faces(*scenario, track->path()); !faces.list.empty()) {
            add_once(figure.worlds, faces);
            track->world = std::ranges::find(figure.worlds, faces) - figure.worlds.begin();
            if (faces.is_partial) add_once(figure.notes, std::string(partial_world_note));
        }
    }
    if (figure.worlds.size() > 1)
        figure.notes.emplace_back("The worlds differ. That of the first run on show is drawn.");
}

/// A column that never varies is stored once.
std::size_t cells_stored(const Sheet& sheet) {
    std::size_t cells_in_row = 1;  // The player's box.
    for (std::size_t i = 0; i < sheet.fields.size(); ++i) {
        const double first = sheet.rows.front().cells[i];
        const auto differs = [&](const Sample& row) {
            return std::isnan(first) ? !std::isnan(row.cells[i]) : row.cells[i] != first;
        };
        if (std::ranges::any_of(sheet.rows, differs)) cells_in_row += sheet.fields[i].type == Field::Type::wide ? 2 : 1;
    }
    return cells_in_row * sheet.rows.size();
}

void add_motions(std::vector<PlayedTrack> played, const CellBudget& budget, RunsFigure& figure) {
    std::erase_if(played, [](const PlayedTrack& run) { return !run.scenario->setup.world->entities; });
    if (played.empty()) return;
    std::size_t spare = budget.rows;
    for (const Track& track : figure.tracks) spare -= std::min(spare, cells_stored(track.sheet));
    const std::size_t share = (spare + budget.motions.value_or(0)) / played.size();
    for (const auto& [scenario, track] : played) {
        const std::span<const Sample> rows = track->sheet.rows;
        Motions motions = motions_in(*scenario, budget.motions && scenario->has_input ? rows : rows.first(1), share);
        track->motions = std::move(motions.list);
        if (motions.has_gaps)
            add_once(figure.notes, "The map moves too much to keep whole, so its busiest entities move in steps.");
    }
}

/// Those asked for, then speed and height, or what stands in for them.
std::vector<std::string> run_plots(const ViewRequest& request, const RunsFigure& figure) {
    std::vector<std::string_view> known;
    for (const Track& track : figure.tracks) {
        for (const Field& field : track.sheet.fields) {
            if (field.type != Field::Type::text && field.name != figure.axis) add_once(known, field.name);
        }
    }
    if (known.empty()) throw Error(request.inputs.front().label + ": there is no column of numbers to draw");
    std::vector<std::string> plots = chosen_plots(request, known);
    const auto has = [&](std::string_view name) { return std::ranges::count(known, name) > 0; };
    for (const char* usual : {has("error") && has("snap") ? "error" : "speed", "z"}) {
        if (has(usual)) add_once(plots, usual);
    }
    for (const std::string_view name : known) {
        if (plots.size() < 2 && name != "frame") add_once(plots, std::string(name));
    }
    if (plots.empty()) plots.emplace_back(known.front());
    return plots;
}

std::string title_of(const ViewRequest& request) {
    std::vector<std::string> descriptions;
    std::vector<std::string> labels;
    for (const ViewInput& input : request.inputs) {
        if (const Scenario* scenario = scenario_in(input)) add_once(descriptions, scenario->description);
        labels.push_back(input.label);
    }
    if (descriptions.size() == 1 && !descriptions.front().empty()) return descriptions.front();
    return labels.size() > 3 ? fmt::format("{} runs", labels.size())
                             : fmt::format("{}", fmt::join(labels, " against "));
}

void add_facts(const ViewRequest& request, RunsFigure& figure) {
    double end = 0;
    std::vector<double> scales;
    for (const Track& track : figure.tracks) {
        if (track.engine != nullptr) add_once(figure.facts, std::string(track.engine->name));
        add_once(scales, track.scale());
        end = std::max(end, track.sheet.column(figure.axis).back());
    }
    for (const auto& [path, value] : request.settings) figure.facts.push_back(path + "=" + value);
    if (figure.tracks.size() == 1)
        figure.facts.push_back(with_commas(figure.tracks.front().sheet.rows.back().index + 1) + " rows");
    if (figure.axis == "time") figure.facts.push_back(fmt::format("{:.7g} s", end));
    if (figure.axis != "time" && figure.tracks.size() > 1)
        figure.notes.emplace_back("Overlaid by frame, because a trace has no time column.");
    if (scales.size() > 1)
        figure.notes.emplace_back("Paths in metres are scaled to match the others. Charts and values are not.");
}

}  // namespace

RunsFigure runs_figure(ViewRequest& request, const CellBudget& budget) {
    const Feeds feeds = open_feeds(request);
    const auto has_time = [](const auto& feed) { return find_field(feed->fields, "time").has_value(); };
    RunsFigure figure{{title_of(request)}, std::ranges::all_of(feeds, has_time) ? "time" : "frame"};
    const std::vector<std::size_t> tracks = collect_tracks(request, feeds, budget.rows, figure);
    figure.plots = run_plots(request, figure);
    std::vector<PlayedTrack> played;
    for (std::size_t i = 0; i < tracks.size(); ++i) {
        if (const Scenario* scenario = setting_of(request.inputs[i]))
            played.push_back({scenario, &figure.tracks[tracks[i]]});
    }
    add_worlds(played, figure);
    add_motions(played, budget, figure);
    add_facts(request, figure);
    return figure;
}

}  // namespace pmsim::view
