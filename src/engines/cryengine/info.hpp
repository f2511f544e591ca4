#pragma once

#include "pmsim/engines/engine_info.hpp"

namespace pmsim::cryengine {

EngineInfo info();

}  // namespace pmsim::cryengine
