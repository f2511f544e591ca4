#include "scenario/map/source/unsimulated.hpp"

#include <algorithm>

#include "math/arithmetic.hpp"
#include "scenario/map/source/classes.hpp"
#include "scenario/map/source/filters.hpp"
#include "scenario/map/source/outputs.hpp"

namespace pmsim::maps::vbsp {
namespace {

bool is_any_trigger(const Entity& entity) { return entity.classname().starts_with("trigger_"); }

bool is_turned(const Entity& entity) {
    return (brings_brushes(entity) || is_known_trigger(entity)) &&
           !is_zero(leading_vector(entity.text("angles"), entity.words));
}

bool moves_or_breaks(const Entity& entity) {
    return entity.is_one_of({"func_door", "func_door_rotating", "func_movelinear", "func_tracktrain", "func_train",
                             "func_tanktrain", "func_rotating", "func_plat", "func_platrot", "func_button",
                             "func_rot_button", "momentary_rot_button", "func_breakable", "func_breakable_surf",
                             "func_physbox", "func_physbox_multiplayer", "func_pushable"});
}

std::size_t count_other_outputs(std::span<const Entity> entities) {
    std::size_t count = 0;
    for (const Entity& entity : entities) {
        if (is_any_trigger(entity))
            count += std::ranges::count_if(outputs_of(entity), [](const OutputKey& each) { return !each.output; });
    }
    return count;
}

}  // namespace

std::vector<MapTally> find_unsimulated(std::span<const Entity> entities, std::size_t solid_props) {
    const auto count = [&](auto has) { return static_cast<std::size_t>(std::ranges::count_if(entities, has)); };
    const auto is_hurt = [](const Entity& e) { return e.classname() == "trigger_hurt"; };
    std::vector<MapTally> tallies{
        {"solid static props", solid_props},
        {"prop entities", count([](const Entity& e) { return e.classname().starts_with("prop_"); })},
        {"solids and triggers turned by their angles", count(is_turned)},
        {"things that move or break", count(moves_or_breaks)},
        {"ladders that are taken with the use key",
         count([](const Entity& e) { return e.classname() == "func_useableladder"; })},
        {"damage from trigger_hurt", count(is_hurt)},
        {"other classes of trigger",
         count([&](const Entity& e) { return is_any_trigger(e) && !is_known_trigger(e) && !is_hurt(e); })},
        {"triggers that start disabled",
         count([](const Entity& e) { return is_known_trigger(e) && starts_disabled(e); })},
        {"other filters, which let everyone pass",
         count([](const Entity& e) { return is_filter(e) && !is_simulated_filter(e); })},
        {"other outputs of triggers", count_other_outputs(entities)},
    };
    std::erase_if(tallies, [](const MapTally& tally) { return tally.count == 0; });
    return tallies;
}

}  // namespace pmsim::maps::vbsp
