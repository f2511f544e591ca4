#pragma once

#include "pmsim/core/frame.hpp"

#include "core/transfer.hpp"

namespace pmsim {

/// For an engine that cannot work its part of a row out again from its player.
inline void transfer_described(Transfer& state, Frame& row) {
    state(row.origin, row.velocity, row.base_velocity, row.health, row.on_ground, row.on_ladder, row.duck_state,
          row.water_level, row.view, row.fall_velocity, row.punch, row.ground, row.own);
}

}  // namespace pmsim
