#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "pmsim/core/flags.hpp"

namespace pmsim {

/// pmsim's own labels for what happened in a frame. They never affect the movement.
enum class Event : std::uint8_t {
    jump,
    longjump,
    bhop_cap,
    jumpbug,
    land,
    edgebug,
    rampslide,
    slope_bounce,
    duck,
    unduck,
    ducktap,
    waterjump,
    push_boost,
    teleport,
    stuck,
    fall_damage,
    death,
    use,
    trigger,
    carried,
    blocked,
    breakage,
    hurt,
    heal,
    item,
    changelevel,
    step,
    console
};
using Events = Flags<Event>;

struct EventInfo {
    Event event;
    std::string_view name;
    std::string_view help;
};

/// In the order of `Event`, which is the order in which a trace lists them.
inline constexpr auto event_table = std::to_array<EventInfo>({
    {Event::jump, "jump", "The player jumped. Swimming up and leaving a ladder are not jumps"},
    {Event::longjump, "longjump", "The jump used the long jump module"},
    {Event::bhop_cap, "bhop_cap", "The bunnyhop cap cut the speed"},
    {Event::jumpbug, "jumpbug", "A jump in a step that began in the air"},
    {Event::land, "land", "The step ended on the ground and the one before did not"},
    {Event::edgebug, "edgebug", "A fall struck a floor and slid off it within one step"},
    {Event::rampslide, "rampslide", "The player struck a floor but was rising too fast to stand on it"},
    {Event::slope_bounce, "slope_bounce", "The player left a slope by running down it"},
    {Event::duck, "duck", "The box became the short one"},
    {Event::unduck, "unduck", "The box became the tall one"},
    {Event::ducktap, "ducktap", "Duck was released on the ground before it completed, which lifts the player"},
    {Event::waterjump, "waterjump", "A hop out of the water began"},
    {Event::push_boost, "push_boost", "Base velocity was handed over to the velocity, out of water"},
    {Event::teleport, "teleport", "A teleport acted, or the input set the origin"},
    {Event::stuck, "stuck", "The player was inside a solid and did not move"},
    {Event::fall_damage, "fall_damage", "A fall took health"},
    {Event::death, "death", "A fall or other damage left no health"},
    {Event::use, "use", "The use key was pressed and found an entity"},
    {Event::trigger, "trigger", "The player's touch made a `trigger_multiple` or `trigger_once` fire"},
    {Event::carried, "carried", "A mover changed the player's origin"},
    {Event::blocked, "blocked", "The player blocked a mover"},
    {Event::breakage, "break", "A breakable or a crate broke"},
    {Event::hurt, "hurt", "Damage other than a fall took health"},
    {Event::heal, "heal", "Health rose"},
    {Event::item, "item", "The player picked up an item"},
    {Event::changelevel, "changelevel", "A `trigger_changelevel` ended the run"},
    {Event::step, "step", "The player climbed a step (`cryengine`)"},
    {Event::console, "console", "A key bound to a console command fired"},
});

inline constexpr auto event_names = [] {
    std::array<std::string_view, event_table.size()> names;
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = event_table[i].name;
    return names;
}();

/// Whether only a live map has it.
constexpr bool is_map_event(Event event) { return event >= Event::use && event <= Event::changelevel; }

}  // namespace pmsim
