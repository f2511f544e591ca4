#include "pmsim/engines/engine_info.hpp"

#include "engines/cryengine/info.hpp"
#include "engines/goldsrc/info.hpp"
#include "engines/idtech4/info.hpp"
#include "engines/source/games/css.hpp"
#include "engines/source/games/hl2/game.hpp"
#include "engines/source/games/sdk.hpp"
#include "engines/source/games/tf2/game.hpp"

namespace pmsim {

std::span<const EngineInfo> engines() {
    static const std::array list{
        goldsrc::half_life(), goldsrc::half_life_25th(), goldsrc::counter_strike(),
        source::sdk::info(),  source::css::info(),       source::tf2::info(),
        source::hl2::info(),  idtech4::info(),           cryengine::info(),
    };
    return list;
}

}  // namespace pmsim
