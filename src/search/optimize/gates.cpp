#include "search/optimize/gates.hpp"

#include <algorithm>

#include "math/arithmetic.hpp"

namespace pmsim::search {

Gates::Gates(const Sketch& sketch, std::size_t first, std::size_t end) {
    // A short leg is a key press, whose length matters more than its place.
    constexpr std::uint64_t shortest = 8;
    constexpr std::size_t most_gates = 16;
    for (std::size_t index = first; index < end && gates_.size() < most_gates; ++index) {
        const Entry& leg = sketch[index];
        if (!leg.is_resizable() || leg.is_repeated || leg.is_measured || leg.count < shortest || !leg.passage.exit)
            continue;
        const Vec3 step = *leg.passage.exit;
        const Vec3 level{step.x, step.y, 0};
        // The height of a hop says nothing of progress, but that of a climb does.
        const Vec3 normal = 16 * dot(level, level) > step.z * step.z ? level : step;
        if (normal == Vec3{}) continue;
        gates_[index] = {leg.passage.to - step * 0.5F, normal, leg.count / 2, leg.count + leg.count / 2};
    }
}

void Gates::stretch(Sketch& sketch) const {
    for (const auto& [index, gate] : gates_) sketch[index].count = gate.most_frames;
}

bool Gates::follow(Sketch& sketch, std::size_t index, std::uint64_t frames, const Frame& row) {
    if (gates_.empty() || gates_.begin()->first != index) return false;
    const Gate& gate = gates_.begin()->second;
    const bool has_passed = frames >= gate.least_frames && dot(by_parts(row.origin) - gate.point, gate.normal) >= 0;
    sketch[index].count = has_passed ? frames : std::max(sketch[index].count, frames);
    if (has_passed || frames == gate.most_frames) gates_.erase(index);
    return has_passed;
}

}  // namespace pmsim::search
