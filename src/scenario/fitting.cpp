#include "scenario/fitting.hpp"

#include <algorithm>
#include <cfloat>
#include <iterator>

#include <fmt/format.h>

#include "core/text.hpp"
#include "input/controls.hpp"
#include "input/input.hpp"
#include "input/keys/key_events.hpp"
#include "input/script/retiming.hpp"
#include "math/arithmetic.hpp"
#include "scenario/placing.hpp"
#include "scenario/start_warnings.hpp"

namespace pmsim {
namespace {

/// Whether the command line gave this key, a part of it, or something that holds it.
bool is_overridden(const ScenarioParts& parts, std::string_view path) {
    return std::ranges::any_of(parts.overrides, [&](const Override* change) {
        const std::string_view other = change->path;
        const std::size_t shared = std::min(path.size(), other.size());
        const std::string_view rest = (path.size() > shared ? path : other).substr(shared);
        return equal_ignoring_case(path.substr(0, shared), other.substr(0, shared)) &&
               (rest.empty() || rest.front() == '.');
    });
}

/// Of its last frame that takes any time.
std::optional<double> last_frame_ms(const Script& script) {
    for (std::size_t position = script.lines.size(); position-- > 0;) {
        const ScriptLine line = script.lines[position];
        const auto* bulk = std::get_if<Bulk>(&line);
        if (bulk != nullptr && bulk->frametime >= 1e-4) return std::min(1000 * widen(narrow(bulk->frametime)), 255.0);
    }
    return std::nullopt;
}

/// A script sets each frame's length, unless the command line does. Segments that a caller plays after it go on at its
/// rate, unless the scenario has one.
void fit_script_to_rate(const ScenarioParts& parts, Scenario& scenario, std::vector<std::string>& warnings) {
    const std::string_view key = parts.setup.rate_key;
    if (!parts.input.times_its_frames) return;
    const auto& plan = dynamic_cast<const ScriptPlan&>(*scenario.input);
    if (key.empty()) {
        scenario.setup.timing.length_ms = last_frame_ms(plan.script()).value_or(scenario.setup.timing.length_ms);
        return;
    }
    if (!is_overridden(parts, key)) {
        warnings.push_back(fmt::format("{} has no effect on a script, which sets each frame's length", key));
        return;
    }
    scenario.input =
        std::make_shared<const ScriptPlan>(retimed(plan.script(), scenario.setup.timing.length_ms), plan.source());
    if (has_angles_by_frame(plan.script()))
        warnings.push_back(
            fmt::format("{} does not stretch the script's lists of angles, which have one for each frame", key));
}

/// A player who does nothing in empty space, or is given an origin or a velocity, is there to study flight.
bool lacks_world(const ScenarioParts& parts) {
    const World& world = *parts.world.world;
    const bool is_meant = parts.input.is_idle || parts.setup.has_origin || parts.setup.setup.player.velocity != Vec3{};
    return world.solids.empty() && world.liquids.empty() && world.ladders.empty() && world.triggers.empty() &&
           !world.entities && !world.terrain && (parts.setup.feet || !is_meant);
}

/// Outside a GoldSrc map all is solid, but outside a Source map there is nothing. Above it may be meant.
bool starts_outside_map(const ScenarioParts& parts, const Scenario& scenario, const Box& body) {
    const World& world = *parts.world.world;
    if (!parts.world.map || scenario.engine->can.compiled_maps != CompiledMaps::source) return false;
    Box below = shifted(body, scenario.setup.player.origin);
    below.mins.z = -FLT_MAX;
    return (world.solids.empty() || !touches(world.solids.reach(), below)) &&
           (!world.terrain || !touches(world.terrain->bounds(), below));
}

void check_cvars(const ScenarioParts& parts, const Scenario& scenario, std::vector<std::string>& warnings) {
    for (const auto& entry : scenario.setup.cvars.entries()) {
        const std::string& name = entry.first;
        const bool is_from_command_line = std::ranges::count(scenario.setup.overridden_cvars, name) > 0;
        const auto change = std::ranges::find_if(parts.input.cvar_changes, [&](const CvarChange& each) {
            return each.name == name && !(each.is_at_load && is_from_command_line);
        });
        if (find_setting(scenario.engine->cvars, name) == nullptr && std::ranges::count(parts.input.cvars, name) == 0) {
            warnings.push_back(fmt::format("cvars.{} has no effect on this input in {}", name, scenario.engine->name));
        } else if (change == parts.input.cvar_changes.end() || change->value == entry.second.x) {
            continue;
        } else if (change->is_at_once) {
            warnings.push_back(fmt::format("cvars.{} has no effect, since {} overrides it", name, change->place));
        } else if (is_from_command_line) {
            warnings.push_back(fmt::format("cvars.{} holds only until {} overrides it", name, change->place));
        }
    }
}

}  // namespace

std::vector<std::string> fit_together(const ScenarioParts& parts, Scenario& scenario) {
    Setup& setup = scenario.setup;
    setup.world = parts.world.world;
    setup.settled = parts.world.settled;
    for (const auto& [name, value] : setup.cvars.entries()) {
        if (is_overridden(parts, "cvars." + name)) setup.overridden_cvars.push_back(name);
    }
    place_player(parts.setup, parts.world.map.get(), scenario);
    std::vector<std::string> warnings;
    fit_script_to_rate(parts, scenario, warnings);
    const std::unique_ptr<Engine> engine = scenario.engine->start(setup);
    Controls controls(*scenario.engine, setup);
    static_cast<void>(scenario.input->start(*scenario.engine, setup, controls));

    if (engine->is_blocked(engine->body(), setup.player.origin)) warnings.emplace_back(starts_in_solid);
    if (starts_outside_map(parts, scenario, engine->body())) warnings.emplace_back(starts_outside);
    if (lacks_world(parts)) warnings.emplace_back(world_is_empty);
    check_cvars(parts, scenario, warnings);
    if (const auto& release = parts.input.shortest_release;
        release && 1000 * release->seconds < setup.timing.length_ms - 1e-6) {
        warnings.push_back(
            fmt::format("{} is shorter than a frame, so {} may stay held through it; give it frames, not seconds",
                        release->place, release->button));
    }
    std::ranges::move(lost_presses(*scenario.input, *scenario.engine, setup), std::back_inserter(warnings));
    for (const auto& [key, place] : parts.input.replaced_keys) {
        const auto sets_it = [&key](const Override* change) {
            return change->value != "null" && lower_case(change->path).starts_with(key);
        };
        if (std::ranges::any_of(parts.overrides, sets_it))
            warnings.push_back(fmt::format("{} has no effect, since {} overrides it", key, place));
    }
    return warnings;
}

}  // namespace pmsim
