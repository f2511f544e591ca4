#pragma once

#include <string>
#include <vector>

#include "view/svg/plot.hpp"

namespace pmsim::view::svg {

/// Which coordinates run across the picture, up it, and out of it.
struct Projection {
    std::size_t across;
    std::size_t up;
    std::size_t out;

    [[nodiscard]] bool is_from_above() const { return out == 2; }
    /// Seen from the side with x to the right, y runs into the picture.
    [[nodiscard]] double toward_eye(const Vec3d& vector) const { return out == 1 ? -vector[out] : vector[out]; }
};

inline constexpr Projection from_above{0, 1, 2};

/// What a plot of the world is to show. Its lengths are in Quake units.
struct Framing {
    Box64 subject;
    Projection view;
    double scale = 1;  ///< Quake units in one of the lengths that the axes are labelled in.
    double room = 0;   ///< Round the subject.
    std::string unit;  ///< Empty if it is not known.
};

/// A part of the world, to one scale both ways.
class WorldPlot {
public:
    WorldPlot(pugi::xml_node parent, const Area& area, const Framing& framing);

    [[nodiscard]] const Plot& plot() const { return plot_; }
    [[nodiscard]] Point at(const Vec3d& point) const {
        return plot_.at(point[view_.across] / scale_, point[view_.up] / scale_);
    }

    void draw_world(const std::vector<Face>& world) const;
    /// As path data.
    [[nodiscard]] std::string outline_of(const Face& face) const;

private:
    [[nodiscard]] pugi::xml_node clipped_group() const;
    [[nodiscard]] Box64 window_round(const Box64& subject, const Area& area, double room) const;
    [[nodiscard]] Scale scale_of(std::size_t axis, const std::string& unit) const;

    Projection view_;
    double scale_;
    Box64 window_;
    Plot plot_;
};

}  // namespace pmsim::view::svg
