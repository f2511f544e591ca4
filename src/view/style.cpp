#include "view/style.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace pmsim::view {

std::string ramp_colour(double share) {
    const double place = (share > 0 ? std::min(share, 1.0) : 0) * (ramp_colours.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), ramp_colours.size() - 2);
    std::string colour = "#";
    for (const std::size_t at : {1, 3, 5}) {
        const auto part = [&](std::size_t of) {
            return std::stoi(std::string(ramp_colours[of].substr(at, 2)), {}, 16);
        };
        const double mixed = part(stop) + (part(stop + 1) - part(stop)) * (place - static_cast<double>(stop));
        colour += fmt::format("{:02x}", std::lround(mixed));
    }
    return colour;
}

std::string series_colour(std::size_t series, std::size_t count) {
    if (count <= series_colours.size()) return std::string(series_colours[series]);
    return ramp_colour(static_cast<double>(series) / static_cast<double>(count - 1));
}

}  // namespace pmsim::view
