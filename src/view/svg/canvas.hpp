#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <pugixml.hpp>

#include "view/figure.hpp"

namespace pmsim::view::svg {

struct Point {
    double x = 0;
    double y = 0;
};

struct Area {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    [[nodiscard]] double right() const { return left + width; }
    [[nodiscard]] double bottom() const { return top + height; }
};

struct Span {
    double low = 0;
    double high = 0;

    /// Of the values that are not empty; 0 to 0 if there are none.
    static Span of(std::span<const double> values);
    [[nodiscard]] double size() const { return high - low; }
    /// Where a value lies, from 0 to 1.
    [[nodiscard]] double share(double value) const { return size() > 0 ? (value - low) / size() : 0; }
    /// With that part of its size added at each end, and never so narrow that it cannot be ruled.
    [[nodiscard]] Span padded(double part) const;
};

struct Attribute {
    Attribute(const char* attribute_name, std::string_view text) : name(attribute_name), value(text) {}
    Attribute(const char* attribute_name, double pixels);

    const char* name;
    std::string value;
};

pugi::xml_node add(pugi::xml_node parent, const char* tag, std::initializer_list<Attribute> attributes = {});
void add_glyph(pugi::xml_node parent, std::string_view glyph, Point at, const Attribute& paint);
/// Cut short if it would be wider than `room`. `style` is a class, and `anchor` is start, middle or end.
void add_text(pugi::xml_node parent, Point at, std::string_view text, double room, std::string_view style = "muted",
              std::string_view anchor = "start");
/// An estimate, at the usual size.
double text_width(std::string_view text);

/// Path data for a line through the points. One that is not finite leaves a gap.
std::string line_through(std::span<const Point> points);

/// A picture that is filled from the top down: the caption, a key, and then plots.
class Canvas {
public:
    static constexpr double width = 960;
    static constexpr double margin = 20;

    explicit Canvas(const Caption& caption);

    [[nodiscard]] pugi::xml_node root() const { return root_; }

    void add_note(std::string_view text, std::string_view style = "muted");
    void key_colour(std::string_view colour, std::string_view label);
    void key_glyph(std::string_view glyph, std::string_view label, std::string_view style = "ink");
    void key_ramp(std::string_view name, const Span& span, std::string_view unit);

    /// The room below all that, which completes the picture.
    Area take_rest(double height);
    [[nodiscard]] std::string text() const;

private:
    /// Where the next entry of the key starts.
    Point place_in_key(double entry_width);

    pugi::xml_document document_;
    pugi::xml_node root_;
    Point pen_{width, 8};
};

std::string picture_of(const RunsFigure& figure);
std::string picture_of(const SweepFigure& figure);
std::string picture_of(const PlacesFigure& figure);
std::string picture_of(const MapFigure& figure);

}  // namespace pmsim::view::svg
