#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "math/arithmetic.hpp"
#include "view/figure.hpp"

namespace pmsim::view {
namespace {

void read_places(TableReader& table, PlacesFigure& figure) {
    const auto column = [&](const char* name) { return table.find_column(name).value(); };
    const std::array numbers{column("x"), column("y"), column("z"), column("time")};
    const std::size_t kind = column("kind");
    while (table.next()) {
        if (figure.places.size() == limits::places_in_view) {
            table.fail(fmt::format("past the limit of {} places in one view; expected a reach with a larger --cell",
                                   limits::places_in_view));
        }
        std::array<double, 4> values{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::optional<double> value = table.number(numbers[i]);
            if (!value || !(std::abs(*value) <= 1e12)) table.fail(table.columns()[numbers[i]] + ": expected a number");
            values[i] = *value;
        }
        figure.places.push_back({Vec3d{values[0], values[1], values[2]} * figure.scale, values[3],
                                 equal_ignoring_case(trimmed(table.text(kind)), "leak")});
    }
    if (figure.places.empty()) throw Error(table.name() + ": there are no places to draw");
}

void add_world(const Scenario& scenario, PlacesFigure& figure) {
    std::vector<Vec3d> points;
    points.reserve(figure.places.size());
    for (const PaintedPlace& place : figure.places) points.push_back(place.origin);
    figure.world = world_faces(scenario, points);
    if (figure.world.is_partial) figure.notes.emplace_back(partial_world_note);
}

}  // namespace

bool is_table_of_places(const TableReader& table) {
    return !table.find_column("frame") &&
           std::ranges::all_of(std::array{"x", "y", "z", "time", "kind"},
                               [&](const char* name) { return table.find_column(name).has_value(); });
}

PlacesFigure places_figure(ViewRequest& request) {
    const Scenario* scenario = nullptr;
    ViewInput* places = nullptr;
    for (ViewInput& input : request.inputs) {
        const auto* table = std::get_if<TableReader>(&input.content);
        if (table != nullptr ? places != nullptr || !is_table_of_places(*table) : scenario != nullptr)
            throw Error(input.label +
                        ": expected only the places of one reach, and the map or scenario that they are in");
        if (table != nullptr) places = &input;
        if (table == nullptr) scenario = &std::get<Scenario>(input.content);
    }
    if (std::ranges::any_of(request.plots, [](const std::string& plot) { return lower_case(plot) != "time"; }))
        throw Error("--plot: places are painted only by time");
    PlacesFigure figure{{"Places in " + places->label}};
    if (scenario != nullptr) figure.scale = scenario->engine->units_per_length;
    read_places(std::get<TableReader>(places->content), figure);
    // So that a slider can show the first so many.
    std::ranges::stable_sort(figure.places, {}, &PaintedPlace::time);
    if (scenario != nullptr) add_world(*scenario, figure);

    const auto leaks = static_cast<std::uint64_t>(std::ranges::count(figure.places, true, &PaintedPlace::is_leak));
    figure.facts = {with_commas(figure.places.size()) + " places", with_commas(leaks) + " that leak",
                    fmt::format("the last at {:.7g} s", figure.places.back().time)};
    return figure;
}

}  // namespace pmsim::view
