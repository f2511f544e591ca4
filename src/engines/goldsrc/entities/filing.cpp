#include "engines/goldsrc/entities/filing.hpp"

#include <algorithm>

namespace pmsim::goldsrc {

std::uint8_t cell_of(const Box& box, Box world_bounds) {
    Box& cell = world_bounds;
    int number = 0;
    for (int cells_in_half = 15; cells_in_half > 0; cells_in_half /= 2) {
        const std::size_t axis = cell.maxs.x - cell.mins.x > cell.maxs.y - cell.mins.y ? 0 : 1;
        const float cut = 0.5F * (cell.maxs[axis] + cell.mins[axis]);
        if (box.mins[axis] > cut) {
            cell.mins[axis] = cut;
            number += 1;
        } else if (box.maxs[axis] < cut) {
            cell.maxs[axis] = cut;
            number += 1 + cells_in_half;
        } else {
            break;
        }
    }
    return static_cast<std::uint8_t>(number);
}

Stamp FilingOrder::next() {
    if (is_retouching_) {
        ++last_.count;
    } else {
        last_ = {last_.round + 1};
    }
    return last_;
}

Stamp FilingOrder::stamp_of(EntitySlot slot, const Stamp& own) const {
    const auto turn = static_cast<std::uint32_t>(slot.position());
    Stamp latest = own;
    for (const Retouch& each : retouches_) {
        if (turn >= each.first && turn <= each.last) latest = std::max(latest, Stamp{each.round, turn});
    }
    return latest;
}

void FilingOrder::retouch(EntitySlot slot) {
    const auto turn = static_cast<std::uint32_t>(slot.position());
    if (!is_retouching_) retouches_.push_back({++last_.round, turn, turn});
    is_retouching_ = true;
    retouches_.back().last = turn;
    last_ = {last_.round, turn};
}

void FilingOrder::end_pass() {
    if (!is_retouching_) return;
    is_retouching_ = false;
    const Retouch latest = retouches_.back();
    std::erase_if(retouches_,
                  [&](const Retouch& each) { return each.round < latest.round && each.first >= latest.first; });
}

}  // namespace pmsim::goldsrc
