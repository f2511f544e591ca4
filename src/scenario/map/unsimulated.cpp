#include <algorithm>

#include "math/arithmetic.hpp"
#include "scenario/map/roles.hpp"

namespace pmsim::maps {
namespace {

bool is_one_of(const Entity& entity, std::initializer_list<std::string_view> classes) {
    return std::ranges::count(classes, entity.classname()) > 0;
}

bool is_burning_volume(const Entity& entity) {
    const std::int32_t skin = entity.whole("skin");
    return is_one_of(entity, {"func_water", "func_illusionary", "func_door"}) &&
           (skin == static_cast<std::int32_t>(Contents::slime) || skin == static_cast<std::int32_t>(Contents::lava));
}

struct Behaviour {
    std::string_view what;
    bool (*has)(const Entity&);
};

constexpr std::array<Behaviour, 9> behaviours{{
    {"doors or water that start open",
     [](const Entity& e) { return is_one_of(e, {"func_door", "func_water", "func_door_rotating"}) && e.has_flag(1); }},
    {"models turned by their angles",
     [](const Entity& e) {
         return is_one_of(e, {"func_door_rotating", "func_rot_button", "func_rotating"}) && !is_zero(e.angles());
     }},
    {"damage from trigger_hurt", [](const Entity& e) { return e.classname() == "trigger_hurt"; }},
    {"teleports that wait for a master",
     [](const Entity& e) { return e.classname() == "trigger_teleport" && !e.text("master").empty(); }},
    {"doors that open",
     [](const Entity& e) { return is_one_of(e, {"func_door", "func_door_rotating", "momentary_door"}); }},
    {"trains, lifts and rotors that move",
     [](const Entity& e) {
         return is_one_of(
             e, {"func_train", "func_tracktrain", "func_plat", "func_platrot", "func_rotating", "func_pendulum"});
     }},
    {"buttons that switch things", [](const Entity& e) { return is_one_of(e, {"func_button", "func_rot_button"}); }},
    {"monsters in the way", [](const Entity& e) { return e.classname().starts_with("monster_"); }},
    {"slime or lava that burns", is_burning_volume},
}};

}  // namespace

std::vector<MapTally> find_unsimulated(std::span<const Entity> entities, bool burns) {
    std::vector<MapTally> found;
    for (const Behaviour& behaviour : behaviours) {
        auto count = static_cast<std::size_t>(std::ranges::count_if(entities, behaviour.has));
        if (burns && behaviour.has == is_burning_volume) ++count;
        if (count > 0) found.push_back({std::string(behaviour.what), count});
    }
    return found;
}

}  // namespace pmsim::maps
