#include "search/optimize/sketch.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

#include "math/arithmetic.hpp"
#include "math/functions.hpp"

namespace pmsim::search {

double Passage::course() const {
    const Vec3 way = to - from;
    if (way.x == 0 && way.y == 0) return view.yaw;
    return math::atan2(way.y, way.x) * (180 / std::numbers::pi);
}

void mark_repeats(Sketch& sketch) {
    std::size_t depth = 0;
    for (Entry& entry : sketch) {
        if (entry.kind == Entry::Kind::repeat_end) --depth;
        entry.is_repeated = depth > 0;
        if (entry.kind == Entry::Kind::repeat) ++depth;
    }
}

std::size_t clutter_of(const Sketch& sketch) {
    constexpr std::size_t of_an_entry = 16;
    std::size_t clutter = of_an_entry * sketch.size();
    for (const Entry& entry : sketch) {
        const Steering& steering = entry.steering;
        clutter += std::ranges::count_if(steering.actions.uses, [](const auto& use) { return use.has_value(); });
        clutter += std::popcount(steering.buttons.bits()) + (steering.pitch ? 1 : 0) + (steering.upmove != 0 ? 1 : 0);
    }
    return clutter;
}

Entry sequel_to(const Entry& leg) {
    Entry sequel = leg;
    sequel.is_anchor = false;
    sequel.hold = Hold::none;
    for (const Button press : presses) sequel.steering.buttons.remove(press);
    sequel.steering.yaw.reset();
    sequel.passage.view.yaw += leg.steering.yaw_step * static_cast<float>(leg.count);
    return sequel;
}

void split_leg(Sketch& sketch, std::size_t index, std::uint64_t frames) {
    const Entry whole = sketch[index];
    sketch[index].move_end(frames);
    Entry rest = sequel_to(sketch[index]);
    rest.is_measured = whole.is_measured;
    rest.passage.exit = whole.passage.exit;
    rest.move_start(whole.count - frames);
    sketch.insert(sketch.begin() + static_cast<std::ptrdiff_t>(index) + 1, rest);
}

void cut_sketch(Sketch& sketch, std::size_t index, std::uint64_t frames) {
    if (sketch[index].count != frames) sketch[index].move_end(frames);
    const auto rest = sketch.begin() + static_cast<std::ptrdiff_t>(index) + 1;
    sketch.erase(std::remove_if(rest, sketch.end(), [](const Entry& entry) { return entry.kind != Entry::Kind::text; }),
                 sketch.end());
}

}  // namespace pmsim::search
