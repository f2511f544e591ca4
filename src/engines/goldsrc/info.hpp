#pragma once

#include "pmsim/engines/engine_info.hpp"

namespace pmsim::goldsrc {

EngineInfo half_life();
EngineInfo half_life_25th();
EngineInfo counter_strike();

}  // namespace pmsim::goldsrc
