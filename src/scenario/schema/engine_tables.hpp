#pragma once

#include <array>
#include <string_view>

#include "pmsim/engines/engine_info.hpp"

namespace pmsim {

/// A place in a scenario where each engine adds keys of its own.
struct EngineTable {
    std::string_view owner;  ///< The key that holds them; empty for the top level.
    Settings EngineInfo::* settings;
};

inline constexpr auto engine_tables = std::to_array<EngineTable>({
    {"", &EngineInfo::scenario_keys},
    {"cvars", &EngineInfo::cvars},
    {"player", &EngineInfo::player_keys},
    {"usercmds", &EngineInfo::segment_keys},
});

struct Declaration {
    const EngineInfo* engine;
    const Setting* setting;
};

/// How the engines declare the member `name` of `owner`. Empty for a key that belongs to no engine.
inline std::vector<Declaration> engine_declarations(std::string_view owner, std::string_view name) {
    std::vector<Declaration> found;
    for (const EngineTable& table : engine_tables) {
        if (table.owner != owner) continue;
        for (const EngineInfo& engine : engines()) {
            if (const Setting* setting = find_setting(engine.*table.settings, name))
                found.push_back({&engine, setting});
        }
    }
    return found;
}

}  // namespace pmsim
