#include <algorithm>
#include <cmath>

#include "formats/view/style.hpp"
#include "formats/view/svg/path_plot.hpp"

namespace pmsim::view::svg {
namespace {

constexpr double least_chart_height = 150;
constexpr double least_plots_height = 420;

Span span_of_column(const RunsFigure& figure, std::string_view column) {
    std::vector<double> cells;
    for (const Track& track : figure.tracks) std::ranges::copy(track.sheet.column(column), std::back_inserter(cells));
    return Span::of(cells);
}

void draw_chart(const Plot& plot, const RunsFigure& figure, const std::string& column) {
    plot.draw_axes();
    for (std::size_t i = 0; i < figure.tracks.size(); ++i) {
        const std::vector<double> times = figure.tracks[i].sheet.column(figure.axis);
        const std::vector<double> values = figure.tracks[i].sheet.column(column);
        std::vector<Point> points;
        points.reserve(times.size());
        for (std::size_t row = 0; row < times.size(); ++row) points.push_back(plot.at(times[row], values[row]));
        plot.add_line(points, series_colour(i), 1.8);
        draw_markers(plot, figure, i, points);
    }
    if (!figure.difference) return;
    const double x = plot.at(figure.difference->at, 0).x;
    const std::vector<Point> line{{x, plot.area().top}, {x, plot.area().bottom()}};
    add(plot.node(), "path", {{"class", "difference"}, {"stroke-dasharray", "4 3"}, {"d", line_through(line)}});
}

/// One under another, with their axes in line.
void draw_charts(pugi::xml_node parent, Area area, const RunsFigure& figure) {
    const Scale time{titled(figure, figure.axis), span_of_column(figure, figure.axis).padded(0.01)};
    std::vector<Scale> scales;
    double label_width = 0;
    for (const std::string& column : figure.plots) {
        scales.push_back({titled(figure, column), span_of_column(figure, column).padded(0.08)});
        label_width = std::max(label_width, scales.back().label_width());
    }
    area.height /= static_cast<double>(scales.size());
    for (std::size_t i = 0; i < scales.size(); ++i, area.top += area.height)
        draw_chart(Plot(parent, Plot::inside(area, label_width), time, scales[i]), figure, figure.plots[i]);
}

}  // namespace

std::string picture_of(const RunsFigure& figure) {
    Canvas canvas(figure);
    const bool has_path = std::ranges::any_of(figure.tracks, [](const Track& track) { return !track.path().empty(); });
    std::optional<Span> speeds;
    if (figure.difference) canvas.add_note(figure.difference->text, "alert");
    if (figure.tracks.size() > 1) {
        for (std::size_t i = 0; i < figure.tracks.size(); ++i)
            canvas.key_colour(series_colour(i), figure.tracks[i].label);
    } else if (has_path && find_field(figure.tracks.front().sheet.fields, "speed")) {
        speeds = span_of_column(figure, "speed");
        canvas.key_ramp("speed", *speeds, figure.unit_of("speed"));
    }
    for (const Marker& marker : figure.markers()) canvas.key_glyph(marker.glyph, marker.name);

    Area area =
        canvas.take_rest(std::max(least_plots_height, least_chart_height * static_cast<double>(figure.plots.size())));
    if (has_path) {
        area.width = area.width / 2 - 8;
        draw_paths(canvas.root(), area, figure, speeds);
        area.left += area.width + 16;
    }
    draw_charts(canvas.root(), area, figure);
    return canvas.text();
}

}  // namespace pmsim::view::svg
