#include "engines/goldsrc/settings.hpp"

#include <algorithm>

namespace pmsim::goldsrc {
namespace {

using Kind = Setting::Kind;

BoundSettings<Cvars> half_life_cvars() {
    constexpr std::string_view never_read = "has no effect: the game's player movement never reads it";
    return {
        {&Cvars::gravity, {"sv_gravity", Kind::number, "Downward acceleration", 800}},
        {&Cvars::maxspeed, {"sv_maxspeed", Kind::number, "Limit on the wished speed", 320, Range::from(0)}},
        {&Cvars::accelerate, {"sv_accelerate", Kind::number, "Acceleration on the ground and in water", 10}},
        {&Cvars::airaccelerate, {"sv_airaccelerate", Kind::number, "Acceleration in the air", 10}},
        {&Cvars::friction, {"sv_friction", Kind::number, "Friction on the ground and in water", 4}},
        {&Cvars::stopspeed, {"sv_stopspeed", Kind::number, "Below this speed, ground friction is constant", 100}},
        {&Cvars::edgefriction, {"edgefriction", Kind::number, "Factor on friction near a drop", 2}},
        {&Cvars::stepsize, {"sv_stepsize", Kind::number, "The highest step that can be walked up", 18}},
        {&Cvars::maxvelocity,
         {"sv_maxvelocity", Kind::number, "Limit on each component of the velocity", 2000, Range::from(0)}},
        {&Cvars::bounce, {"sv_bounce", Kind::number, "Rebound from walls when the friction factor is not 1", 1}},
        {&Cvars::rollangle,
         {"sv_rollangle", Kind::number, "Lean when moving sideways, which tilts the right vector", 0}},
        {&Cvars::rollspeed, {"sv_rollspeed", Kind::number, "The sideways speed of a full lean", 0}},
        {&Cvars::wateraccelerate,
         {.name = "sv_wateraccelerate", .help = "Accepted, and never read", .initial = 10, .caveat = never_read}},
        {&Cvars::waterfriction,
         {.name = "sv_waterfriction", .help = "Accepted, and never read", .initial = 1, .caveat = never_read}},
        {&Cvars::bhopcap, {"bxt_bhopcap", Kind::number, "0 removes the bunnyhop cap, as Bunnymod XT does", 1}},
        {&Cvars::autojump,
         {"bxt_autojump", Kind::number, "1 makes a held jump act on each landing, as Bunnymod XT does", 0}},
    };
}

BoundSettings<Cvars> counter_strike_cvars() {
    BoundSettings<Cvars> cvars = half_life_cvars();
    const auto lock = [&](float Cvars::* member, double value) {
        Setting& setting = std::ranges::find(cvars, member, &BoundSetting<Cvars>::member)->setting;
        setting.initial = value;
        setting.caveat = "is locked in the stock game, which would put it back within a second; pmsim uses your value";
    };
    lock(&Cvars::accelerate, 5);
    lock(&Cvars::stopspeed, 75);
    lock(&Cvars::friction, 4);
    cvars.push_back(
        {&Cvars::stamina_restore_rate,
         {"mp_stamina_restore_rate", Kind::number,
          "Above 0, a landing slows every frame rate as it does this one. Only ReGameDLL has it", 0, Range::from(0)}});
    return cvars;
}

Settings player_keys(double maxspeed, const Settings& more) {
    Settings keys{
        {"punchangle", Kind::vector, "View punch: pitch, yaw, roll"},
        {"gravity", Kind::number, "Factor on gravity; 0 acts as 1", 1},
        {"friction", Kind::number, "Factor on friction and acceleration", 1},
        {"maxspeed", Kind::number, "The player's own speed limit; 0 is none", maxspeed, Range::from(0)},
    };
    keys.insert(keys.end(), more.begin(), more.end());
    keys.insert(keys.end(),
                {{"jump_held", Kind::flag, "Jump is down already, so holding it in the first frame is no new press", 0},
                 {"duck_held", Kind::flag, "The same for duck", 0},
                 {"use_held", Kind::flag, "The same for use", 0}});
    return keys;
}

}  // namespace

Settings segment_keys() {
    return {
        {.name = "maxspeed",
         .help = "Replaces the player's own speed limit, as a change of weapon does",
         .range = Range::from(0)},
        {"punchangle", Kind::vector, "Replaces the view punch, as recoil does"},
        {"health", Kind::number, "Replaces the player's health, which may kill the player or revive one"},
    };
}

const Tables& half_life_tables() {
    static const Tables tables{half_life_cvars(),
                               player_keys(0, {{"longjump", Kind::flag, "Has the long jump module", 0}})};
    return tables;
}

const Tables& counter_strike_tables() {
    static const Settings own{
        {"stamina", Kind::number, "Milliseconds left of the penalty for a jump", 0, Range::from(0)},
        {"velocity_modifier", Kind::number, "The slowdown from being shot", 1, Range::above(0, 1)},
    };
    static const Tables tables{counter_strike_cvars(), player_keys(250, own)};
    return tables;
}

}  // namespace pmsim::goldsrc
