#pragma once

#include <cstdint>
#include <optional>

#include "search/explore/scout.hpp"

namespace pmsim::search {

/// How the player came to some row. The trail is empty for a row of the scenario's own input.
struct Proof {
    Trail trail;
    std::uint64_t frame = 0;
    double time = 0;
    Vec3 origin;

    static Proof of(const Scout& scout) {
        return {scout.trail(), scout.row().number, scout.row().time, scout.row().origin};
    }
};

inline bool is_sooner(double time, const std::optional<Proof>& known) { return !known || time < known->time; }

}  // namespace pmsim::search
