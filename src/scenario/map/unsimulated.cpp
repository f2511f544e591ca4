#include "scenario/map/unsimulated.hpp"

#include <algorithm>
#include <array>

#include "math/arithmetic.hpp"

namespace pmsim::maps {
namespace {

bool is_burning_volume(const Entity& entity) {
    const std::int32_t skin = entity.whole("skin");
    return entity.is_one_of({"func_water", "func_illusionary", "func_door"}) &&
           (skin == static_cast<std::int32_t>(Contents::slime) || skin == static_cast<std::int32_t>(Contents::lava));
}

/// Whether a key that is 0 by default is not, however large it is.
bool is_set(const Entity& entity, std::string_view key) { return leading_number(entity.text(key)).value_or(0) != 0; }

struct Trait {
    std::string_view what;
    bool (*has)(const Entity&);
};

constexpr auto left_out_traits = std::to_array<Trait>({
    {"track trains and vehicles that move",
     [](const Entity& e) {
         return e.is_one_of({"func_tracktrain", "func_trackchange", "func_trackautochange", "func_vehicle"});
     }},
    {"valves, and the doors that they wind",
     [](const Entity& e) { return e.is_one_of({"momentary_door", "momentary_rot_button"}); }},
    {"guns and their targets",
     [](const Entity& e) {
         return e.is_one_of(
             {"func_tank", "func_tanklaser", "func_tankrocket", "func_tankmortar", "func_guntarget", "button_target"});
     }},
    {"buttons that are shot",
     [](const Entity& e) { return e.is_one_of({"func_button", "func_rot_button"}) && is_set(e, "health"); }},
    {"health kits, armour and chargers",
     [](const Entity& e) {
         return e.is_one_of({"item_healthkit", "item_battery", "func_healthcharger", "func_recharge"});
     }},
    {"monsters in the way", [](const Entity& e) { return e.classname().starts_with("monster"); }},
    {"explosions and beams that do damage",
     [](const Entity& e) {
         return (e.classname() == "env_explosion" && !e.has_flag(1)) || e.classname() == "func_mortar_field" ||
                (e.is_one_of({"env_beam", "env_laser"}) && is_set(e, "damage")) ||
                (e.is_one_of({"func_breakable", "func_pushable"}) && is_set(e, "explodemagnitude"));
     }},
    {"cameras that hold the player still",
     [](const Entity& e) { return e.classname() == "trigger_camera" && e.has_flag(4); }},
    {"global states",
     [](const Entity& e) { return e.is_one_of({"multisource", "trigger_auto"}) && e.find("globalstate"); }},
    {"scripts and game rules that fire targets or hurt",
     [](const Entity& e) {
         return (e.is_one_of({"scripted_sequence", "scripted_sentence"}) && e.find("target")) ||
                (e.classname().starts_with("game_") && !e.is_one_of({"game_player_equip", "game_text", "game_score"}));
     }},
    {"fans with a spawnorigin",
     [](const Entity& e) {
         return e.classname() == "func_rotating" &&
                e.text("spawnorigin").find_first_of("123456789") != std::string_view::npos;
     }},
});

constexpr auto stilled_traits = std::to_array<Trait>({
    {"doors or water that start open",
     [](const Entity& e) { return e.is_one_of({"func_door", "func_water", "func_door_rotating"}) && e.has_flag(1); }},
    {"models turned by their angles",
     [](const Entity& e) {
         return e.is_one_of({"func_door_rotating", "func_rot_button", "func_rotating"}) && !is_zero(e.angles());
     }},
    {"damage from trigger_hurt", [](const Entity& e) { return e.classname() == "trigger_hurt"; }},
    {"teleports that wait for a master",
     [](const Entity& e) { return e.classname() == "trigger_teleport" && !e.text("master").empty(); }},
    {"doors that open", [](const Entity& e) { return e.is_one_of({"func_door", "func_door_rotating"}); }},
    {"trains, lifts and rotors that move",
     [](const Entity& e) {
         return e.is_one_of({"func_train", "func_plat", "func_platrot", "func_rotating", "func_pendulum"});
     }},
    {"buttons that switch things", [](const Entity& e) { return e.is_one_of({"func_button", "func_rot_button"}); }},
    {"crates that slide", [](const Entity& e) { return e.classname() == "func_pushable"; }},
    {"triggers that fire targets",
     [](const Entity& e) {
         return e.is_one_of({"trigger_multiple", "trigger_once", "trigger_auto"}) && e.find("target");
     }},
    {"slime or lava that burns", is_burning_volume},
});

std::vector<MapTally> tallied(std::span<const Entity> entities, std::span<const Trait> traits, bool world_burns) {
    std::vector<MapTally> found;
    for (const Trait& trait : traits) {
        auto count = static_cast<std::size_t>(std::ranges::count_if(entities, trait.has));
        if (world_burns && trait.has == is_burning_volume) ++count;
        if (count > 0) found.push_back({std::string(trait.what), count});
    }
    return found;
}

}  // namespace

std::vector<MapTally> find_unsimulated(std::span<const Entity> entities) {
    return tallied(entities, left_out_traits, false);
}

std::vector<MapTally> find_stilled(std::span<const Entity> entities, bool burns) {
    return tallied(entities, stilled_traits, burns);
}

}  // namespace pmsim::maps
