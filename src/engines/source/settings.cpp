#include "engines/source/settings.hpp"

namespace pmsim::source {

const BoundSettings<Cvars>& cvar_fields() {
    using enum Setting::Kind;
    static const BoundSettings<Cvars> fields{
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

const Settings& player_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {"punchangle", vector, "View punch: pitch, yaw, roll"},
        {"gravity", number, "Factor on gravity; 0 acts as 1", 1},
        {"maxspeed", number, "The player's own speed limit; 0 is none", 0, Range::from(0)},
    };
    return keys;
}

}  // namespace pmsim::source
