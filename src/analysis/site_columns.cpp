#include "analysis/site_columns.hpp"

#include <array>
#include <string>

#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

template <auto Corner, auto Part>
Cell site_bound(const Site& site) {
    return site.bounds ? Cell(narrow((*site.bounds).*Corner.*Part) + 0.0F) : Cell();
}

}  // namespace

ResultColumns<Site> site_columns() {
    static constexpr auto columns = std::to_array<ResultColumn<Site>>({
        {"number", "Its place in the file, from 0",
         [](const Site& site) -> Cell { return std::uint64_t{site.number}; }},
        {"class", "Its `classname`", [](const Site& site) -> Cell { return site.classname; }},
        {"name", "Its `targetname`", [](const Site& site) -> Cell { return site.name; }},
        {"target", "The name that it fires or leads to", [](const Site& site) -> Cell { return site.target; }},
        {"x", "Its origin, x. Most brush entities have 0", [](const Site& site) -> Cell { return site.origin.x; }},
        {"y", "Its origin, y", [](const Site& site) -> Cell { return site.origin.y; }},
        {"z", "Its origin, z", [](const Site& site) -> Cell { return site.origin.z; }},
        {"min_x", "A brush entity's bounds, as it was built: the least x", site_bound<&Box64::mins, &Vec3d::x>},
        {"min_y", "The least y", site_bound<&Box64::mins, &Vec3d::y>},
        {"min_z", "The least z", site_bound<&Box64::mins, &Vec3d::z>},
        {"max_x", "The greatest x", site_bound<&Box64::maxs, &Vec3d::x>},
        {"max_y", "The greatest y", site_bound<&Box64::maxs, &Vec3d::y>},
        {"max_z", "The greatest z", site_bound<&Box64::maxs, &Vec3d::z>},
        {"role", "What pmsim makes of it, or `ignored`",
         [](const Site& site) -> Cell { return std::string(site.role); }},
    });
    return columns;
}

}  // namespace pmsim
