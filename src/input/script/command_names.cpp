#include "input/script/command_names.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace pmsim {
namespace {

// Names between spaces. One that ends in * stands for all that begin so.

constexpr std::string_view harmless_commands =
    "alias bind unbind brightness clear condebug con_* crosshair default_fov developer echo ex_interp fps_* gamma gl_* "
    "hideconsole host_framerate hud_* m_* mp3* name net_graph* notarget pausable pause quit exit r_* rate record say "
    "say_team screenshot sensitivity snapshot speak spk startmovie endmovie status stop stopsound sv_cheats "
    "toggleconsole unpause volume zoom_sensitivity_ratio +showscores -showscores "
    "cl_anglespeedkey cl_bob* cl_cmdrate cl_crosshair* cl_lc cl_lw cl_pitchspeed cl_righthand cl_showfps "
    "cl_updaterate cl_yawspeed "
    "_bxt_min_frametime _bxt_norefresh _bxt_taslog _bxt_tas_script_generation bxt_anglespeed_cap bxt_autopause "
    "bxt_autorecord bxt_bhopcap_prediction bxt_cam_* bxt_cap_* bxt_clear* bxt_cross* bxt_disable_hud bxt_disable_vgui "
    "bxt_fade_remove bxt_force_fov bxt_freecam* bxt_get_* bxt_hfr_multiplayer_check bxt_hud* bxt_interprocess_enable "
    "bxt_novis bxt_print_* bxt_record bxt_remove_viewmodel bxt_shake_remove bxt_show_* bxt_skybox_remove "
    "bxt_tas_editor* bxt_tas_norefresh_until_last_frames bxt_tas_playback_speed bxt_tas_write_log bxt_taslog "
    "bxt_timer_* bxt_viewmodel_* bxt_wallhack* bxt_water_remove";
constexpr std::string_view deed_commands =
    "autosave save weapon_* lastinv invnext invprev slot* drop buy* flash hegren sgren";
constexpr std::string_view load_commands = "changelevel changelevel2 load map reload restart";
constexpr std::string_view moving_commands =
    "+* -* exec god impulse kill noclip w wait bxt_append bxt_ch_* bxt_give bxt_resetplayer bxt_set_angles "
    "bxt_triggers_*";
/// These are off until set to something other than 0.
constexpr std::string_view moving_switches = "bxt_force_duck bxt_force_jumpless bxt_remove_stamina";

bool is_listed(std::string_view list, std::string_view name) {
    while (!list.empty()) {
        const std::string_view entry = list.substr(0, list.find(' '));
        if (entry.ends_with('*') ? name.starts_with(entry.substr(0, entry.size() - 1)) : name == entry) return true;
        list.remove_prefix(std::min(entry.size() + 1, list.size()));
    }
    return false;
}

}  // namespace

Bearing bearing_of(std::string_view name, std::string_view argument) {
    // The flashlight and the spray.
    if (name == "impulse" && (argument == "100" || argument == "201")) return Bearing::deed;
    if (is_listed(moving_switches, name))
        return argument.empty() || parse_number(argument) == 0 ? Bearing::none : Bearing::moves;
    if (is_listed(deed_commands, name)) return Bearing::deed;
    if (is_listed(load_commands, name)) return Bearing::load;
    if (is_listed(harmless_commands, name)) return Bearing::none;
    return is_listed(moving_commands, name) ? Bearing::moves : Bearing::unknown;
}

}  // namespace pmsim
