#include "view/svg/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/format.h>

#include "formats/text/xml.hpp"
#include "view/style.hpp"

namespace pmsim {
namespace view::svg {
namespace {

/// A few rows to a pixel.
constexpr std::size_t cells_in_picture = 200'000;
constexpr double letter_width = 6.7;
constexpr double line_height = 22;
constexpr int most_lines = 3;

constexpr const char* style_sheet = R"(
text { font: 12px system-ui, sans-serif }
.title { font-size: 15px }
.title, .name { font-weight: 600 }
.paper { fill: #ffffff; stroke: #e2e5ec }
.ink, .title, .name { fill: #1b2130 }
.muted { fill: #626b7e }
.alert { fill: #c92a4b }
.difference { fill: none; stroke: #c92a4b; stroke-width: 1.5 }
.rule { fill: none; stroke: #8490a9; stroke-opacity: 0.25 }
.line { fill: none; stroke-linecap: round; stroke-linejoin: round }
.brush, .surface, .terrain { fill: #eef0f5; stroke: #aab2c3 }
.level { stroke: #10131a; stroke-opacity: 0.3; stroke-width: 0.5 }
.mark { fill: #ffffff; stroke: #10131a }
.water { fill: #2b9be6; fill-opacity: 0.25; stroke: #2b9be6 }
.ladder { fill: #2fa84f; fill-opacity: 0.4; stroke: #2fa84f }
.trigger { fill: #e8891c; fill-opacity: 0.12; stroke: #e8891c }
@media (prefers-color-scheme: dark) {
  .paper { fill: #171b24; stroke: #2a303e }
  .ink, .title, .name { fill: #e8ebf2 }
  .muted { fill: #939db2 }
  .alert { fill: #ff7a93 }
  .difference { stroke: #ff7a93 }
  .brush, .surface, .terrain { fill: #232936; stroke: #4b556b }
}
)";

bool starts_letter(char byte) { return (byte & 0xC0) != 0x80; }

/// To a tenth of a pixel.
std::string pixel_text(double pixels) { return fmt::format("{}", std::round(pixels * 10) / 10 + 0.0); }

}  // namespace

Span Span::of(std::span<const double> values) {
    // Sums and differences of anything within this stay finite.
    constexpr double largest = 1e300;
    Span span{largest, -largest};
    for (const double value : values) {
        if (std::abs(value) <= largest) span = {std::min(span.low, value), std::max(span.high, value)};
    }
    return span.low <= span.high ? span : Span{};
}

Span Span::padded(double part) const {
    const double magnitude = std::max(std::abs(low), std::abs(high));
    const bool is_flat = size() <= std::max(magnitude * 1e-9, 1e-30);
    const double room = is_flat ? std::max(magnitude / 10, 1.0) : size() * part;
    return {low - room, high + room};
}

Attribute::Attribute(const char* attribute_name, double pixels) : name(attribute_name), value(pixel_text(pixels)) {}

pugi::xml_node add(pugi::xml_node parent, const char* tag, std::initializer_list<Attribute> attributes) {
    pugi::xml_node node = parent.append_child(tag);
    for (const Attribute& attribute : attributes) node.append_attribute(attribute.name) = attribute.value.c_str();
    return node;
}

void add_glyph(pugi::xml_node parent, std::string_view glyph, Point at, const Attribute& paint) {
    const std::string place = fmt::format("translate({} {}) ", pixel_text(at.x), pixel_text(at.y));
    add(parent, "path", {{"d", glyph}, {"transform", place}, paint});
}

double text_width(std::string_view text) {
    return letter_width * static_cast<double>(std::ranges::count_if(text, starts_letter));
}

void add_text(pugi::xml_node parent, Point at, std::string_view text, double room, std::string_view style,
              std::string_view anchor) {
    std::string shown = fit_for_xml(text);
    if (text_width(shown) > room) {
        std::size_t end = 0;
        for (double used = 2 * letter_width; used <= room || !starts_letter(shown[end]); ++end)
            used += starts_letter(shown[end]) ? letter_width : 0;
        shown = shown.substr(0, end) + "…";
    }
    pugi::xml_node node = add(parent, "text", {{"x", at.x}, {"y", at.y}, {"class", style}});
    if (anchor != "start") node.append_attribute("text-anchor") = std::string(anchor).c_str();
    node.text() = shown.c_str();
}

std::string line_through(std::span<const Point> points) {
    std::string data;
    std::string last;
    for (const Point& point : points) {
        const bool is_gap = !std::isfinite(point.x + point.y);
        std::string place = is_gap ? "" : pixel_text(point.x) + "," + pixel_text(point.y);
        // A point by itself still shows, as a line of no length with round ends.
        if (!is_gap && place != last) data += last.empty() ? "M" + place + "h0" : "L" + place;
        last = std::move(place);
    }
    return data;
}

Canvas::Canvas(const Caption& caption) : root_(add(document_, "svg", {{"xmlns", "http://www.w3.org/2000/svg"}})) {
    add(root_, "title").text() = fit_for_xml(caption.title).c_str();
    add(root_, "style").text() = style_sheet;
    add(root_, "rect", {{"class", "paper"}, {"width", "100%"}, {"height", "100%"}, {"rx", 10}});
    add_note(caption.title, "title");
    add_note(caption.subtitle());
    for (const std::string& note : caption.notes) add_note(note);
}

void Canvas::add_note(std::string_view text, std::string_view style) {
    const double room = (width - 2 * margin) / (style == "title" ? 1.3 : 1);
    for (int line = 1; !text.empty(); ++line) {
        const bool is_broken = line < most_lines && text_width(text) > room;
        const std::size_t end =
            is_broken ? text.rfind(' ', static_cast<std::size_t>(room / letter_width)) : std::string_view::npos;
        pen_ = {width, pen_.y + line_height};
        add_text(root_, {margin, pen_.y + 2}, text.substr(0, end), room, style);
        text = end == std::string_view::npos ? std::string_view() : text.substr(end + 1);
    }
}

Point Canvas::place_in_key(double entry_width) {
    if (pen_.x + entry_width > width - margin) pen_ = {margin, pen_.y + line_height};
    return std::exchange(pen_, {pen_.x + entry_width + 16, pen_.y});
}

void Canvas::key_colour(std::string_view colour, std::string_view label) {
    const Point at = place_in_key(15 + text_width(label));
    add(root_, "rect", {{"x", at.x}, {"y", at.y - 5}, {"width", 10}, {"height", 10}, {"rx", 3}, {"fill", colour}});
    add_text(root_, {at.x + 15, at.y + 4}, label, width - 3 * margin, "ink");
}

void Canvas::key_glyph(std::string_view glyph, std::string_view label, std::string_view style) {
    const Point at = place_in_key(15 + text_width(label));
    add_glyph(root_, glyph, {at.x + 5, at.y}, {"class", style});
    add_text(root_, {at.x + 15, at.y + 4}, label, width, "ink");
}

void Canvas::key_ramp(std::string_view name, const Span& span, std::string_view unit) {
    constexpr double bar = 110;
    const pugi::xml_node gradient = add(root_, "linearGradient", {{"id", "ramp"}});
    for (std::size_t i = 0; i < ramp_colours.size(); ++i) {
        const std::string offset = fmt::format("{}%", 100 * i / (ramp_colours.size() - 1));
        add(gradient, "stop", {{"offset", offset}, {"stop-color", ramp_colours[i]}});
    }
    const std::string low = fmt::format("{} {:.5g}", name, span.low + 0.0);
    const std::string high = fmt::format("{:.5g} {}", span.high + 0.0, unit);
    const Point at = place_in_key(text_width(low) + bar + 12 + text_width(high));
    const double left = at.x + text_width(low) + 6;
    add_text(root_, {left - 6, at.y + 4}, low, width / 2, "ink", "end");
    add(root_, "rect",
        {{"x", left}, {"y", at.y - 4}, {"width", bar}, {"height", 8}, {"rx", 3}, {"fill", "url(#ramp)"}});
    add_text(root_, {left + bar + 6, at.y + 4}, high, width / 2, "ink");
}

Area Canvas::take_rest(double height) {
    const Area rest{margin, pen_.y + 16, width - 2 * margin, height};
    const double whole = rest.bottom() + margin / 2;
    root_.append_attribute("width") = pixel_text(width).c_str();
    root_.append_attribute("height") = pixel_text(whole).c_str();
    root_.append_attribute("viewBox") = fmt::format("0 0 {} {}", width, whole).c_str();
    return rest;
}

std::string Canvas::text() const {
    std::ostringstream stream;
    document_.save(stream, "", pugi::format_indent | pugi::format_no_declaration);
    return std::move(stream).str();
}

}  // namespace view::svg

std::string view_as_svg(ViewRequest request) {
    return std::visit([](const auto& figure) { return view::svg::picture_of(figure); },
                      view::figure_of(std::move(request), {.rows = view::svg::cells_in_picture}));
}

}  // namespace pmsim
