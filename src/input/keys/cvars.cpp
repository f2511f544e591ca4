#include "input/keys/cvars.hpp"

#include "core/bound_settings.hpp"
#include "input/keys/key_events.hpp"

namespace pmsim {
namespace {

using keys::Cvars;

/// The cvars, grouped by which engines read them.
struct CvarGroups {
    BoundSettings<Cvars, double> common;
    BoundSettings<Cvars, double> plain_mouse;
    BoundSettings<Cvars, double> handled_mouse;
    BoundSettings<Cvars, double> speeds;
};

const CvarGroups& cvar_groups() {
    using enum Setting::Kind;
    constexpr Range curve = Range::above(0);
    static const CvarGroups groups{
        {
            {&Cvars::crouch_toggle, {"cl_crouchToggle", whole, "1 makes a press toggle `duck`", 0, Range::from(0, 1)}},
            {&Cvars::yaw_coefficient, {"ctrl_Coeff_Z", number, "The look stick's full strength in yaw", 25}},
            {&Cvars::yaw_curve, {"ctrl_Curve_Z", number, "The look stick's exponent in yaw", 3, curve}},
            {&Cvars::pitch_coefficient, {"ctrl_Coeff_X", number, "The look stick's full strength in pitch", 12.25}},
            {&Cvars::pitch_curve, {"ctrl_Curve_X", number, "The look stick's exponent in pitch", 3, curve}},
        },
        {
            {&Cvars::sensitivity, {"sensitivity", number, "Factor on `m_yaw` and `m_pitch`", 3}},
            {&Cvars::yaw_factor, {"m_yaw", number, "Degrees of yaw for a mouse count", 0.022}},
            {&Cvars::pitch_factor, {"m_pitch", number, "Degrees of pitch for a mouse count", 0.022}},
        },
        {
            {&Cvars::handled_sensitivity,
             {"cl_sensitivity", number, "A mouse count turns 0.00333 degrees times this (`cryengine`)", 45}},
            {&Cvars::weightless_sensitivity,
             {"cl_sensitivityZeroG", number, "In place of `cl_sensitivity` in zero gravity (`cryengine`)", 70}},
        },
        {
            {&Cvars::forward_speed,
             {"cl_forwardspeed", number,
              "The move of the forward key; default 400, or 450 in `source`, `tf2` and `hl2`"}},
            {&Cvars::back_speed,
             {"cl_backspeed", number, "The move of the back key; default 400, or 450 in `source`, `tf2` and `hl2`"}},
            {&Cvars::side_speed,
             {"cl_sidespeed", number,
              "The move of the left and right keys; default 400, or 450 in `source`, `tf2` and `hl2`"}},
        },
    };
    return groups;
}

BoundSettings<Cvars, double> joined_groups(std::initializer_list<BoundSettings<Cvars, double>> groups) {
    BoundSettings<Cvars, double> all;
    for (const auto& group : groups) all.insert(all.end(), group.begin(), group.end());
    return all;
}

BoundSettings<Cvars, double> fields_read(const KeyRules& rules) {
    const CvarGroups& groups = cvar_groups();
    return joined_groups({groups.common, rules.handling != nullptr ? groups.handled_mouse : groups.plain_mouse,
                          rules.has_speed_cvars ? groups.speeds : BoundSettings<Cvars, double>{}});
}

}  // namespace

Cvars keys::read_cvars(const EngineInfo& engine, const Values& values) {
    Cvars cvars = read_members(fields_read(engine.keys), values);
    cvars.forward_speed = cvars.back_speed = cvars.side_speed = engine.full_move;
    if (engine.keys.has_speed_cvars) update_members(cvars, cvar_groups().speeds, values);
    return cvars;
}

const Settings& key_cvars() {
    const CvarGroups& groups = cvar_groups();
    static const Settings all =
        settings_of(joined_groups({groups.speeds, groups.plain_mouse, groups.handled_mouse, groups.common}));
    return all;
}

std::vector<std::string_view> key_cvars_read(const KeyRules& rules) {
    std::vector<std::string_view> names;
    for (const auto& field : fields_read(rules)) names.push_back(field.setting.name);
    return names;
}

}  // namespace pmsim
