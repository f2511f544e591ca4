#include "input/keys/handlers.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "input/keys/action_profile.hpp"

namespace pmsim {
namespace {

using keys::Handler;

struct DeclaredAction {
    std::string_view name;
    Handler handler;
    std::string_view built_in_key;
    bool BindingFlags::* built_in_flag = nullptr;  ///< Besides `onPress` and `onRelease`.
};

constexpr auto declared_actions = std::to_array<DeclaredAction>({
    {"moveforward", Handler::move_forward, "w", &BindingFlags::retriggerable},
    {"moveback", Handler::move_back, "s", &BindingFlags::retriggerable},
    {"moveleft", Handler::move_left, "a", &BindingFlags::retriggerable},
    {"moveright", Handler::move_right, "d", &BindingFlags::retriggerable},
    {"xi_movex", Handler::stick_x, "xi_thumblx"},
    {"xi_movey", Handler::stick_y, "xi_thumbly"},
    {"rotateyaw", Handler::yaw, "maxis_x"},
    {"rotatepitch", Handler::pitch, "maxis_y"},
    {"xi_rotateyaw", Handler::yaw_stick, "xi_thumbrx"},
    {"xi_rotatepitch", Handler::pitch_stick, "xi_thumbry"},
    {"jump", Handler::jump, "space"},
    {"use", Handler::use, "f"},
    {"xi_use", Handler::use, ""},
    {"attack1", Handler::attack, "mouse1"},
    {"crouch", Handler::crouch, "lctrl", &BindingFlags::retriggerable},
    {"sprint", Handler::sprint, "lshift", &BindingFlags::retriggerable},
    {"prone", Handler::prone, "z"},
    {"leanleft", Handler::lean_left, "q", &BindingFlags::on_hold},
    {"leanright", Handler::lean_right, "e", &BindingFlags::on_hold},
    {"flymode", Handler::flymode, "f3"},
});

}  // namespace

Handler keys::handler_of(std::string_view name) {
    const auto* found = std::ranges::find(declared_actions, name, &DeclaredAction::name);
    return found == declared_actions.end() ? Handler::none : found->handler;
}

std::vector<std::string_view> declared_action_names() { return names_of(declared_actions); }

ActionProfile built_in_profile() {
    ActionProfile profile{.maps = {"player"}};
    for (const DeclaredAction& action : declared_actions) {
        if (action.built_in_key.empty()) continue;
        BindingFlags flags{.on_press = true, .on_release = true};
        if (action.built_in_flag != nullptr) flags.*action.built_in_flag = true;
        profile.bindings.push_back({profile.actions.size(), {}, std::string(action.built_in_key), flags});
        profile.actions.push_back({std::string(action.name)});
    }
    return profile;
}

}  // namespace pmsim
