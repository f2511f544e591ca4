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

Entry sequel_to(const Entry& leg) {
    Entry sequel = leg;
    sequel.is_anchor = false;
    sequel.hold = Hold::none;
    for (const Button press : presses) sequel.controls.buttons.remove(press);
    sequel.controls.yaw.reset();
    sequel.passage.view.yaw += leg.controls.yaw_step * static_cast<float>(leg.count);
    return sequel;
}

void split_leg(Route& route, std::size_t index, std::uint64_t frames) {
    const Entry whole = route[index];
    route[index].move_end(frames);
    Entry rest = sequel_to(route[index]);
    rest.is_measured = whole.is_measured;
    rest.passage.exit = whole.passage.exit;
    rest.move_start(whole.count - frames);
    route.insert(route.begin() + static_cast<std::ptrdiff_t>(index) + 1, rest);
}

void cut_route(Route& route, std::size_t index, std::uint64_t frames) {
    if (route[index].count != frames) route[index].move_end(frames);
    const auto rest = route.begin() + static_cast<std::ptrdiff_t>(index) + 1;
    route.erase(std::remove_if(rest, route.end(), [](const Entry& entry) { return entry.kind != Entry::Kind::text; }),
                route.end());
}

}  // namespace pmsim::search
