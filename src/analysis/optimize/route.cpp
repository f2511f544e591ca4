#include "analysis/optimize/route.hpp"

#include <algorithm>
#include <bit>

namespace pmsim::search {

void mark_repeats(Route& route) {
    std::size_t depth = 0;
    for (Entry& entry : route) {
        if (entry.kind == Entry::Kind::repeat_end) --depth;
        entry.is_repeated = depth > 0;
        if (entry.kind == Entry::Kind::repeat) ++depth;
    }
}

std::size_t clutter_of(const Route& route) {
    constexpr std::size_t of_an_entry = 16;
    std::size_t clutter = of_an_entry * route.size();
    for (const Entry& entry : route) {
        const Controls& controls = entry.controls;
        clutter += std::ranges::count_if(controls.actions.uses, [](const auto& use) { return use.has_value(); });
        clutter += std::popcount(controls.buttons.bits()) + (controls.pitch ? 1 : 0) + (controls.upmove != 0 ? 1 : 0);
    }
    return clutter;
}

void cut_route(Route& route, std::size_t index, std::uint64_t frames) {
    if (route[index].count != frames) route[index].move_end(frames);
    const auto rest = route.begin() + static_cast<std::ptrdiff_t>(index) + 1;
    route.erase(std::remove_if(rest, route.end(), [](const Entry& entry) { return entry.kind != Entry::Kind::text; }),
                route.end());
}

}  // namespace pmsim::search
