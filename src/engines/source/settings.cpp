#include "engines/source/settings.hpp"

#include <algorithm>

namespace pmsim::source {

const CvarTable& sdk_cvars() {
    using enum Setting::Kind;
    static const CvarTable fields{
        {&Cvars::gravity, {"sv_gravity", number, "Downward acceleration", 800}},
        {&Cvars::maxspeed, {"sv_maxspeed", number, "Limit on the wished speed", 320, Range::from(0)}},
        {&Cvars::accelerate, {"sv_accelerate", number, "Acceleration on the ground and in water", 10}},
        {&Cvars::airaccelerate, {"sv_airaccelerate", number, "Acceleration in the air", 10}},
        {&Cvars::friction, {"sv_friction", number, "Friction on the ground and in water", 4}},
        {&Cvars::stopspeed, {"sv_stopspeed", number, "Below this speed, ground friction is constant", 100}},
        {&Cvars::stepsize, {"sv_stepsize", number, "The highest step up, and the deepest pull back to the ground", 18}},
        {&Cvars::maxvelocity,
         {"sv_maxvelocity", number, "Limit on each component of the velocity", 3500, Range::from(0)}},
        {&Cvars::bounce, {"sv_bounce", number, "Rebound from walls while rising slowly through the air", 0}},
        {&Cvars::falldamage,
         {"mp_falldamage", number, "1 makes damage grow with a fall's speed; otherwise it is 10", 0}},
        {&Cvars::backspeed,
         {.name = "sv_backspeed",
          .help = "Accepted, and never read",
          .caveat = "has no effect: it never reaches the game's player movement"}},
    };
    return fields;
}

CvarTable sdk_cvars_with(const CvarChanges& changes) {
    CvarTable table = sdk_cvars();
    for (const auto& [cvar, value] : changes.defaults)
        std::ranges::find(table, cvar, &BoundSetting<Cvars>::member)->setting.initial = value;
    std::erase_if(table, [&](const auto& row) { return std::ranges::count(changes.unread, row.member) > 0; });
    table.insert(table.end(), changes.added.begin(), changes.added.end());
    return table;
}

const Settings& player_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {"punchangle", vector, "View punch: pitch, yaw, roll"},
        {"gravity", number, "Factor on gravity; 0 acts as 1", 1},
        {"targetname", text, "The name that a compiled map's filters see, until an output changes it"},
    };
    return keys;
}

Setting own_speed_key(std::string_view help) { return {"maxspeed", Setting::Kind::number, help, 0, Range::from(0)}; }

}  // namespace pmsim::source
