#include <algorithm>
#include <cmath>

#include "view/style.hpp"
#include "view/svg/path_plot.hpp"

namespace pmsim::view::svg {
namespace {

constexpr double chart_height = 210;
constexpr double gap = 16;

double rows_of_charts(const RunsFigure& figure, std::size_t abreast) {
    return std::ceil(static_cast<double>(figure.plots.size()) / static_cast<double>(abreast));
}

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
        plot.add_line(points, series_colour(i, figure.tracks.size()), 1.8);
        draw_markers(plot, figure, i, points);
    }
    for (const Difference& difference : figure.differences) {
        const double x = plot.at(difference.at, 0).x;
        const std::vector<Point> line{{x, plot.area().top}, {x, plot.area().bottom()}};
        add(plot.node(), "path", {{"class", "difference"}, {"stroke-dasharray", "4 3"}, {"d", line_through(line)}});
    }
}

/// In rows of `abreast`, with their axes in line.
void draw_charts(pugi::xml_node parent, const Area& area, const RunsFigure& figure, std::size_t abreast) {
    const Scale time{titled(figure, figure.axis), span_of_column(figure, figure.axis).padded(0.01)};
    std::vector<Scale> scales;
    double label_width = 0;
    for (const std::string& column : figure.plots) {
        scales.push_back({titled(figure, column), span_of_column(figure, column).padded(0.08)});
        label_width = std::max(label_width, scales.back().label_width());
    }
    const double width = (area.width + gap) / static_cast<double>(abreast);
    const double height = area.height / rows_of_charts(figure, abreast);
    for (std::size_t i = 0; i < scales.size(); ++i) {
        const std::size_t row = i / abreast;
        const Area part{area.left + width * static_cast<double>(i % abreast),
                        area.top + height * static_cast<double>(row), width - gap, height};
        draw_chart(Plot(parent, Plot::inside(part, label_width), time, scales[i]), figure, figure.plots[i]);
    }
}

/// A long, low path lies above the charts, and any other beside them.
void draw_plots(Canvas& canvas, const RunsFigure& figure, std::optional<double> aspect,
                const std::optional<Span>& speeds) {
    const bool is_long = aspect && *aspect < 0.4;
    const std::size_t abreast = is_long && figure.plots.size() > 1 ? 2 : 1;
    const double charts_height = chart_height * rows_of_charts(figure, abreast);
    const double above = is_long ? std::round(std::max(*aspect * Canvas::width, 110.0)) + 62 : 0;
    Area rest = canvas.take_rest(above + charts_height);
    if (is_long) {
        draw_paths(canvas.root(), {rest.left, rest.top, rest.width, above}, figure, speeds);
        rest = {rest.left, rest.top + above, rest.width, charts_height};
    } else if (aspect) {
        rest.width = (rest.width - gap) / 2;
        draw_paths(canvas.root(), rest, figure, speeds);
        rest.left += rest.width + gap;
    }
    draw_charts(canvas.root(), rest, figure, abreast);
}

}  // namespace

std::string picture_of(const RunsFigure& figure) {
    Canvas canvas(figure);
    const std::optional<double> aspect = paths_aspect(figure);
    std::optional<Span> speeds;
    for (const Difference& difference : figure.differences) canvas.add_note(difference.text, "alert");
    if (figure.tracks.size() > 1) {
        for (std::size_t i = 0; i < figure.tracks.size(); ++i)
            canvas.key_colour(series_colour(i, figure.tracks.size()), figure.tracks[i].label);
    } else if (aspect && find_field(figure.tracks.front().sheet.fields, "speed")) {
        speeds = span_of_column(figure, "speed");
        canvas.key_ramp("speed", *speeds, figure.unit_of("speed"));
    }
    for (const Marker& marker : figure.markers()) canvas.key_glyph(marker.glyph, marker.name);

    draw_plots(canvas, figure, aspect, speeds);
    return canvas.text();
}

}  // namespace pmsim::view::svg
