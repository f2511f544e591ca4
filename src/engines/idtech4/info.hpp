#pragma once

#include "pmsim/engines/engine_info.hpp"

namespace pmsim::idtech4 {

EngineInfo info();

}  // namespace pmsim::idtech4
