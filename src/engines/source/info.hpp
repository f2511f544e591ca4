#pragma once

#include "pmsim/engines/engine_info.hpp"

namespace pmsim::source {

EngineInfo info();

}  // namespace pmsim::source
