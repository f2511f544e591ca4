
#include "pmsim/engines/engine_info.hpp"

#include "engines/cryengine/info.hpp"
#include "engines/goldsrc/info.hpp"
#include "engines/idtech4/info.hpp"
#include "engines/source/info.hpp"

namespace pmsim {

std::span<const EngineInfo> engines() {
    static const std::array list{
        goldsrc::half_life(), goldsrc::half_life_25th(), goldsrc::counter_strike(),
        source::info(),       idtech4::info(),           cryengine::info(),
    };
    return list;
}

}  // namespace pmsim
