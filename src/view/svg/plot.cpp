#include "view/svg/plot.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace pmsim::view::svg {
namespace {

constexpr double widest_label = 130;

struct Tick {
    double value;
    std::string text;
};

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `wanted`.
double round_step(double wanted) {
    double power = 1;
    while (power > wanted) power /= 10;
    while (power * 10 < wanted) power *= 10;
    for (const double factor : {1, 2, 5}) {
        if (power * factor >= wanted) return power * factor;
    }
    return power * 10;
}

std::vector<Tick> ticks_of(const Scale& scale, double most) {
    const bool is_numeric = scale.labels.empty();
    const double step = round_step(std::max(scale.span.size() / most, is_numeric ? 0.0 : 1.0));
    const auto last = static_cast<std::int64_t>(std::floor(scale.span.high / step));
    std::vector<Tick> ticks;
    for (auto i = static_cast<std::int64_t>(std::ceil(scale.span.low / step)); i <= last; ++i) {
        const double value = static_cast<double>(i) * step;
        ticks.push_back(
            {value, is_numeric ? fmt::format("{:.11g}", value) : scale.labels.at(static_cast<std::size_t>(value))});
    }
    return ticks;
}

}  // namespace

Scale Scale::of_labels(std::string title, std::vector<std::string> labels) {
    return {std::move(title), {-0.5, static_cast<double>(labels.size()) - 0.5}, std::move(labels)};
}

double Scale::label_width() const {
    double widest = 0;
    for (const Tick& tick : ticks_of(*this, 20)) widest = std::max(widest, text_width(tick.text));
    return std::min(widest, widest_label);
}

Area Plot::inside(const Area& area, double label_width) {
    const double gutter = std::max(label_width, 32.0) + 8;
    return {area.left + gutter, area.top + 24, area.width - gutter - 8, area.height - 62};
}

Plot::Plot(pugi::xml_node parent, const Area& inside, Scale across, Scale up)
    : node_(add(parent, "g")), area_(inside), across_(std::move(across)), up_(std::move(up)) {}

void Plot::draw_axes(bool rules) const {
    std::vector<Point> lines;
    const auto rule = [&](Point from, Point to) { lines.insert(lines.end(), {from, to, {empty_cell}}); };
    for (const Tick& tick : ticks_of(across_, area_.width / std::max(across_.label_width() + 14, 50.0))) {
        const double x = at(tick.value, 0).x;
        rule({x, area_.top}, {x, area_.bottom()});
        add_text(node_, {x, area_.bottom() + 16}, tick.text, widest_label, "muted", "middle");
    }
    for (const Tick& tick : ticks_of(up_, std::max(area_.height / 24, 3.0))) {
        const double y = at(0, tick.value).y;
        rule({area_.left, y}, {area_.right(), y});
        add_text(node_, {area_.left - 7, y + 4}, tick.text, widest_label, "muted", "end");
    }
    if (rules) add(node_, "path", {{"class", "rule"}, {"d", line_through(lines)}});
    add(node_, "rect",
        {{"class", "rule"}, {"x", area_.left}, {"y", area_.top}, {"width", area_.width}, {"height", area_.height}});
    add_text(node_, {area_.left, area_.top - 8}, up_.title, area_.width, "name");
    add_text(node_, {area_.right(), area_.bottom() + 32}, across_.title, area_.width, "muted", "end");
}

Point Plot::at(double across, double up) const {
    return {area_.left + across_.span.share(across) * area_.width, area_.bottom() - up_.span.share(up) * area_.height};
}

void Plot::add_line(std::span<const Point> points, std::string_view colour, double thickness) const {
    const std::string data = line_through(points);
    if (!data.empty())
        add(node_, "path", {{"class", "line"}, {"stroke", colour}, {"stroke-width", thickness}, {"d", data}});
}

}  // namespace pmsim::view::svg
