#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/core/error.hpp"

#include "view/figure.hpp"
#include "view/observed_tracks.hpp"
#include "view/playhead.hpp"
#include "world/world.hpp"

namespace pmsim::view {
namespace {

using Feeds = std::vector<std::unique_ptr<Feed>>;

template <class Item>
void add_once(std::vector<Item>& list, const std::type_identity_t<Item>& item) {
    if (std::ranges::count(list, item) == 0) list.push_back(item);
}

const Scenario* scenario_in(const ViewInput& input) { return std::get_if<Scenario>(&input.content); }

Feeds open_feeds(ViewRequest& request) {
    const auto played = std::ranges::find_if(request.inputs, scenario_in);
    const EngineInfo* likely = played != request.inputs.end() ? scenario_in(*played)->engine : nullptr;
    Feeds feeds;
    for (ViewInput& input : request.inputs) {
        const Scenario* scenario = scenario_in(input);
        feeds.push_back(scenario != nullptr ? scenario_feed(*scenario)
                                            : trace_feed(std::get<TableReader>(input.content), likely));
    }
    return feeds;
}

void play_out(Playhead& playhead) {
    while (playhead.ahead()) playhead.advance();
}

/// The runs and traces become the first tracks, in order. What an observer drew follows, and is not compared.
void collect_tracks(const ViewRequest& request, const Feeds& feeds, std::size_t cell_budget, RunsFigure& figure) {
    Collector collector(cell_budget, request.plots);
    std::vector<Playhead> playheads;
    std::vector<std::size_t> observed_inputs;
    for (std::size_t i = 0; i < feeds.size(); ++i) {
        const std::string& label = request.inputs[i].label;
        if (ObservedTracks::suits(feeds[i]->fields)) {
            observed_inputs.push_back(i);
            continue;
        }
        const std::size_t track = collector.open(label, feeds[i]->fields, feeds[i]->engine);
        playheads.emplace_back(*feeds[i], label, figure.axis,
                               [&collector, track](Sample row) { collector.add(track, std::move(row)); });
    }
    figure.difference = find_first_difference(playheads, figure.axis);
    if (playheads.size() > 1 && !figure.difference)
        figure.notes.emplace_back("No difference in the columns that they share.");
    std::ranges::for_each(playheads, play_out);

    std::deque<ObservedTracks> observed;
    for (const std::size_t i : observed_inputs) {
        const std::string prefix = observed_inputs.size() > 1 ? request.inputs[i].label + ", " : "";
        ObservedTracks& tracks = observed.emplace_back(feeds[i]->fields, feeds[i]->engine, prefix, collector);
        Playhead playhead(*feeds[i], prefix, figure.axis, [&](const Sample& row) { tracks.add(row); });
        play_out(playhead);
        tracks.finish();
    }
    collector.finish(figure);
}

struct PlayedTrack {
    const Scenario* scenario;
    Track* track;
};

std::vector<PlayedTrack> played_tracks(const ViewRequest& request, const Feeds& feeds, RunsFigure& figure) {
    std::vector<PlayedTrack> played;
    auto track = figure.tracks.begin();
    for (std::size_t i = 0; i < feeds.size(); ++i) {
        if (ObservedTracks::suits(feeds[i]->fields)) continue;
        const ViewInput& input = request.inputs[i];
        if (const Scenario* scenario = input.backdrop ? &*input.backdrop : scenario_in(input))
            played.push_back({scenario, &*track});
        ++track;
    }
    return played;
}

void add_worlds(const std::vector<PlayedTrack>& played, RunsFigure& figure) {
    for (const auto& [scenario, track] : played) {
        if (const Faces faces = world_faces(*scenario, track->path()); !faces.list.empty()) {
            add_once(figure.worlds, faces);
            track->world = std::ranges::find(figure.worlds, faces) - figure.worlds.begin();
            if (faces.is_partial)
                add_once(figure.notes, "The world is too large to draw whole; this is the nearest part.");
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
        Motions motions = motions_in(*scenario, budget.motions ? rows : rows.first(1), share);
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
    collect_tracks(request, feeds, budget.rows, figure);
    figure.plots = run_plots(request, figure);
    const std::vector<PlayedTrack> played = played_tracks(request, feeds, figure);
    add_worlds(played, figure);
    add_motions(played, budget, figure);
    add_facts(request, figure);
    return figure;
}

}  // namespace pmsim::view
