#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "view/style.hpp"
#include "view/svg/plot.hpp"

namespace pmsim::view::svg {
namespace {

constexpr double sweep_height = 440;
constexpr std::size_t most_dots = 100;
/// A finer heat map is sampled.
constexpr std::size_t most_cells_each_way = 200;

/// The result over the first two axes, with any others at their first values.
struct Slice {
    std::size_t width;
    std::size_t height;
    std::vector<double> cells;

    [[nodiscard]] double at(std::size_t x, std::size_t y) const { return cells[y * width + x]; }
};

Slice slice_of(const SweepFigure& figure) {
    const Sheet& sheet = figure.sheet;
    const std::size_t plotted = std::min<std::size_t>(figure.axes.size(), 2);
    Slice slice{sheet.fields[0].texts().size(), plotted > 1 ? sheet.fields[1].texts().size() : 1};
    slice.cells.assign(slice.width * slice.height, empty_cell);
    const std::size_t result = find_field(sheet.fields, figure.plots.front()).value();
    for (const Sample& row : sheet.rows) {
        const auto others = std::span(row.cells).subspan(plotted, figure.axes.size() - plotted);
        if (std::ranges::any_of(others, [](double place) { return place != 0; })) continue;
        const std::size_t y = plotted > 1 ? static_cast<std::size_t>(row.cells[1]) : 0;
        slice.cells[y * slice.width + static_cast<std::size_t>(row.cells[0])] = row.cells[result];
    }
    return slice;
}

struct Extreme {
    std::string_view name;
    std::string_view glyph;
    std::size_t x;
    std::size_t y;
};

/// The first highest and the first lowest cell, unless all are alike.
std::vector<Extreme> extremes_of(const Slice& slice) {
    const Span span = Span::of(slice.cells);
    if (span.size() == 0) return {};
    const auto first_at = [&](std::string_view name, std::string_view glyph, double value) {
        const auto cell = static_cast<std::size_t>(std::ranges::find(slice.cells, value) - slice.cells.begin());
        return Extreme{name, glyph, cell % slice.width, cell / slice.width};
    };
    return {first_at("highest", "M0-6L6 4h-12Z", span.high), first_at("lowest", "M0 6L6-4h-12Z", span.low)};
}

void key_extremes(Canvas& canvas, const SweepFigure& figure, const Slice& slice) {
    const Fields& fields = figure.sheet.fields;
    for (const auto& [name, glyph, x, y] : extremes_of(slice)) {
        std::string label = fmt::format("{} {} at {}={}", name, slice.at(x, y), fields[0].name, fields[0].texts()[x]);
        if (slice.height > 1) label += fmt::format(", {}={}", fields[1].name, fields[1].texts()[y]);
        canvas.key_glyph(glyph, label, "mark");
    }
}

Plot sweep_plot(Canvas& canvas, const Scale& across, const Scale& up) {
    return {canvas.root(), Plot::inside(canvas.take_rest(sweep_height), up.label_width()), across, up};
}

Scale labelled_scale(const Field& axis) { return Scale::of_labels(axis.name, axis.texts()); }

void draw_heat_map(Canvas& canvas, const SweepFigure& figure, const Slice& slice) {
    const Span values = Span::of(slice.cells);
    canvas.key_ramp(figure.plots.front(), values, "");
    key_extremes(canvas, figure, slice);
    const Plot plot =
        sweep_plot(canvas, labelled_scale(figure.sheet.fields[0]), labelled_scale(figure.sheet.fields[1]));
    const std::size_t columns = std::min(slice.width, most_cells_each_way);
    const std::size_t rows = std::min(slice.height, most_cells_each_way);
    // Cells are drawn at whole coordinates and stretched, so that rounding opens no seams between them.
    const Area& area = plot.area();
    const std::string stretch =
        fmt::format("matrix({:.6g} 0 0 {:.6g} {:.6g} {:.6g})", area.width / static_cast<double>(columns),
                    -area.height / static_cast<double>(rows), area.left, area.bottom());
    const pugi::xml_node cells = add(plot.node(), "g", {{"transform", stretch}, {"shape-rendering", "crispEdges"}});
    for (std::size_t y = 0; y < rows; ++y) {
        for (std::size_t x = 0; x < columns; ++x) {
            const double value = slice.at(x * slice.width / columns, y * slice.height / rows);
            if (std::isnan(value)) continue;
            add(cells, "path",
                {{"fill", ramp_colour(values.share(value))}, {"d", fmt::format("M{} {}h1v1h-1Z", x, y)}});
        }
    }
    plot.draw_axes(false);
    for (const auto& [name, glyph, x, y] : extremes_of(slice))
        add_glyph(plot.node(), glyph, plot.at(static_cast<double>(x), static_cast<double>(y)), {"class", "mark"});
}

void draw_lines(Canvas& canvas, const SweepFigure& figure, const Slice& slice) {
    const Fields& fields = figure.sheet.fields;
    for (std::size_t y = 0; figure.axes.size() > 1 && y < slice.height; ++y)
        canvas.key_colour(series_colour(y, slice.height), fields[1].name + "=" + fields[1].texts()[y]);
    key_extremes(canvas, figure, slice);
    const std::optional<std::vector<double>>& numbers = figure.axes[0];
    const Scale across = numbers ? Scale{fields[0].name, Span::of(*numbers).padded(0.02)} : labelled_scale(fields[0]);
    const Plot plot = sweep_plot(canvas, across, {figure.plots.front(), Span::of(slice.cells).padded(0.08)});
    plot.draw_axes();
    const auto place_of = [&](std::size_t x, std::size_t y) {
        return plot.at(numbers ? (*numbers)[x] : static_cast<double>(x), slice.at(x, y));
    };
    for (std::size_t y = 0; y < slice.height; ++y) {
        std::vector<Point> line;
        std::vector<Point> dots;
        for (std::size_t x = 0; x < slice.width; ++x) {
            line.push_back(place_of(x, y));
            if (slice.width <= most_dots) dots.insert(dots.end(), {line.back(), {empty_cell}});
        }
        plot.add_line(line, series_colour(y, slice.height), 2);
        plot.add_line(dots, series_colour(y, slice.height), 6);
    }
    for (const auto& [name, glyph, x, y] : extremes_of(slice))
        add_glyph(plot.node(), glyph, place_of(x, y), {"class", "mark"});
}

}  // namespace

std::string picture_of(const SweepFigure& figure) {
    Canvas canvas(figure);
    for (std::size_t axis = 2; axis < figure.axes.size(); ++axis) {
        const Field& held = figure.sheet.fields[axis];
        canvas.add_note(fmt::format("At {}={}.", held.name, held.texts().front()));
    }
    const Slice slice = slice_of(figure);
    if (figure.heat_map && std::max(slice.width, slice.height) > most_cells_each_way)
        canvas.add_note(fmt::format("Thinned to at most {} values each way.", most_cells_each_way));
    (figure.heat_map ? draw_heat_map : draw_lines)(canvas, figure, slice);
    return canvas.text();
}

}  // namespace pmsim::view::svg
