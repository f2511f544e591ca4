#include <algorithm>

#include "pmsim/core/error.hpp"
#include "pmsim/engines/engine_info.hpp"

#include "core/text.hpp"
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

const EngineInfo& find_engine(std::string_view name) {
    const auto all = engines();
    const auto found = std::ranges::find(all, lower_case(name), &EngineInfo::name);
    if (found == all.end()) throw Error(unknown_name("engine", name, names_of(all)));
    return *found;
}

}  // namespace pmsim
