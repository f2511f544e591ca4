#include "engines/goldsrc/collision/neighbourhood.hpp"

#include <algorithm>

#include "engines/goldsrc/collision/clearing.hpp"

namespace pmsim::goldsrc {

void Neighbourhood::move_to(const LaneBox& path) {
    forget();
    vicinity_.move_to(to_vector(path.mins), to_vector(path.maxs), {64, 64, 96});
}

void Neighbourhood::forget() {
    vicinity_.forget();
    outdated_.clear();
    for (List& list : lists_) {
        list.clearing = to_lanes(nowhere);
        list.entries.clear();
    }
}

void Neighbourhood::take_out(EntitySlot slot) {
    outdated_.set(slot, true);
    for (List& list : lists_) {
        list.clearing = to_lanes(nowhere);
        const auto found = std::ranges::find(list.entries, slot, &Neighbour::slot);
        if (found != list.entries.end()) list.entries.erase(found);
    }
}

void Neighbourhood::add(Presence presence, const Neighbour& neighbour) {
    std::vector<Neighbour>& entries = list_of(presence).entries;
    entries.insert(std::ranges::upper_bound(entries, neighbour.key, {}, &Neighbour::key), neighbour);
}

std::span<const Neighbour> Neighbourhood::along(Presence presence, const LaneBox& path) {
    List& list = list_of(presence);
    for (const Neighbour& entry : list.entries) {
        if (touches(entry.reach, path)) return list.entries;
    }
    list.clearing = to_lanes(region());
    for (const Neighbour& entry : list.entries) {
        if (touches(entry.reach, list.clearing)) cut_back(list.clearing, path, entry.reach);
    }
    return {};
}

}  // namespace pmsim::goldsrc
