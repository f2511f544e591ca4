#include "view/figure.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "view/leaps.hpp"
#include "view/style.hpp"

namespace pmsim::view {
namespace {

constexpr auto length_columns = std::to_array<std::string_view>({"x", "y", "z", "error", "snap"});
constexpr auto speed_columns =
    std::to_array<std::string_view>({"speed", "vx", "vy", "vz", "bvx", "bvy", "bvz", "fall_velocity"});

bool holds_places(const ViewInput& input) {
    const auto* table = std::get_if<TableReader>(&input.content);
    return table != nullptr && is_table_of_places(*table);
}

bool holds_sweep(const ViewInput& input) {
    const auto* table = std::get_if<TableReader>(&input.content);
    return table != nullptr && is_sweep(*table);
}

/// A map that is given beside traces is no run of its own.
void put_world_round_traces(std::vector<ViewInput>& inputs) {
    const auto found = std::ranges::find_if(inputs, bare_world_in);
    if (found == inputs.end()) return;
    const ViewInput world = std::move(*found);
    inputs.erase(found);
    for (ViewInput& input : inputs) {
        if (std::holds_alternative<Scenario>(input.content))
            throw Error(world.label + ": it has no input, so it is no run to overlay on " + input.label +
                        "; to play that in a map, use --set map=FILE");
        input.backdrop = std::get<Scenario>(world.content);
    }
}

}  // namespace

std::string Caption::subtitle() const { return fmt::format("{}", fmt::join(facts, " · ")); }

std::vector<Vec3d> Track::path() const {
    const Locator locate(sheet.fields, engine);
    std::vector<Vec3d> points;
    if (locate.has_any()) std::ranges::transform(sheet.rows, std::back_inserter(points), locate);
    return points;
}

std::vector<Marker> RunsFigure::markers() const {
    Events seen;
    for (const Track& track : tracks) {
        for (const Sample& row : track.sheet.rows) seen.add(row.events);
    }
    std::size_t turn = 0;
    const auto glyph_of = [&](Event event) {
        if (event == Event::jump) return jump_glyph;
        return event == Event::land ? land_glyph : other_glyphs[turn++ % other_glyphs.size()];
    };
    std::vector<Marker> found;
    for (const EventInfo& info : event_table) {
        if (seen.has(info.event)) found.push_back({info.event, info.name, glyph_of(info.event)});
    }
    return found;
}

std::string RunsFigure::unit_of(std::string_view column) const {
    const double scale = tracks.front().scale();
    const auto agrees = [&](const Track& track) { return track.engine != nullptr && track.scale() == scale; };
    if (!std::ranges::all_of(tracks, agrees)) return {};
    const std::string length = scale == 1 ? "u" : "m";
    if (std::ranges::count(speed_columns, column) > 0) return length + "/s";
    return std::ranges::count(length_columns, column) > 0 ? length : "";
}

const Scenario* bare_world_in(const ViewInput& input) {
    const auto* scenario = std::get_if<Scenario>(&input.content);
    return scenario != nullptr && !scenario->has_input ? scenario : nullptr;
}

Figure figure_of(ViewRequest request, const CellBudget& budget) {
    if (std::ranges::any_of(request.inputs, holds_places)) return places_figure(request);
    if (std::ranges::count(request.inputs, nullptr, bare_world_in) + 1 < std::ssize(request.inputs))
        throw Error(request.inputs.back().label + ": expected only one map, or one scenario with no input, in a view");
    if (request.inputs.size() == 1 && bare_world_in(request.inputs.front()) != nullptr) return map_figure(request);
    const auto sweep = std::ranges::find_if(request.inputs, holds_sweep);
    if (sweep == request.inputs.end()) {
        put_world_round_traces(request.inputs);
        return runs_figure(request, budget);
    }
    if (!std::ranges::all_of(request.inputs, holds_sweep))
        throw Error(sweep->label + ": a sweep has no path or time to overlay with a run; view it by itself");
    return sweep_figure(request);
}

std::vector<std::string> chosen_plots(const ViewRequest& request, std::span<const std::string_view> known) {
    std::vector<std::string> plots;
    for (const std::string& name : request.plots) {
        auto found = std::ranges::find(known, name);
        if (found == known.end()) found = std::ranges::find(known, lower_case(name), lower_case);
        if (found == known.end()) throw Error("--plot: " + unknown_name("column of numbers", name, known));
        if (std::ranges::count(plots, *found) == 0) plots.emplace_back(*found);
    }
    return plots;
}

std::string with_commas(std::uint64_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

}  // namespace pmsim::view
