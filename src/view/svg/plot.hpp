#pragma once

#include <string>
#include <vector>

#include "view/svg/canvas.hpp"

namespace pmsim::view::svg {

struct Scale {
    std::string title;
    Span span;
    std::vector<std::string> labels;  ///< If there are any, they stand at 0, 1, 2 and so on, in place of numbers.

    static Scale of_labels(std::string title, std::vector<std::string> labels);
    [[nodiscard]] double label_width() const;
};

/// A pair of labelled axes, and the place of each value between them.
class Plot {
public:
    /// The part of `area` that lies between the axes, when the labels beside it are that wide.
    static Area inside(const Area& area, double label_width);

    Plot(pugi::xml_node parent, const Area& inside, Scale across, Scale up);

    /// `rules` are lines right across the plot at each label.
    void draw_axes(bool rules = true) const;
    [[nodiscard]] Point at(double across, double up) const;
    [[nodiscard]] const Area& area() const { return area_; }
    [[nodiscard]] pugi::xml_node node() const { return node_; }

    void add_line(std::span<const Point> points, std::string_view colour, double thickness) const;

private:
    pugi::xml_node node_;
    Area area_;
    Scale across_;
    Scale up_;
};

}  // namespace pmsim::view::svg
