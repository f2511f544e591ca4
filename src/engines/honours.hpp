#pragma once

#include <algorithm>
#include <string_view>

#include "pmsim/engines/engine_info.hpp"

namespace pmsim {

/// Whether one of the shared keys that `EngineInfo::honours` lists acts in this engine.
inline bool honours(const EngineInfo& engine, std::string_view key) {
    return std::ranges::count(engine.honours, key) > 0;
}

}  // namespace pmsim
