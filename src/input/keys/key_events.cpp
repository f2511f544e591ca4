#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "input/keys/key_player.hpp"

namespace pmsim {
namespace {

bool is_partly_simulated(const Binding& binding) {
    return binding.flags.press_delay != 0 || binding.flags.blocks_inputs;
}

/// Which bindings fire does not depend on the player, so playing the events alone finds them before any run.
std::vector<std::string> warn_of_partial_bindings(const keys::PreparedScript& plan) {
    const KeyScript& script = plan.script;
    const ActionProfile& profile = *script.profile;
    if (std::ranges::none_of(profile.bindings, is_partly_simulated)) return {};

    keys::ActionMapper mapper(script, plan.index);
    std::set<std::size_t> fired;
    const auto pass_time_until = [&](double time) {
        for (const keys::Firing& firing : mapper.fired()) fired.insert(firing.binding);
        mapper.begin_frame(time);
        mapper.end_frame();
    };
    for (const KeyEvent& event : script.events) {
        if (event.time >= script.duration) break;
        pass_time_until(event.time);
        mapper.deliver(event);
    }
    pass_time_until(script.duration);
    for (const keys::Firing& firing : mapper.fired()) fired.insert(firing.binding);

    std::vector<std::string> warnings;
    for (const std::size_t position : fired) {
        const Binding& binding = profile.bindings[position];
        if (!is_partly_simulated(binding)) continue;
        warnings.push_back("the key " + in_quotes(binding.key) + " fires " +
                           in_quotes(profile.actions[binding.action].name) +
                           " at once and blocks nothing: pressTriggerDelay and inputsToBlock are not simulated");
    }
    return warnings;
}

}  // namespace

keys::PreparedScript::PreparedScript(KeyScript given) : script(std::move(given)), index(index_keys(*script.profile)) {
    // In whole nanoseconds, so that a release at 0.1 + 0.2 is not later than a press at 0.3.
    std::ranges::stable_sort(script.events, {}, [](const KeyEvent& event) { return std::round(event.time * 1e9); });
    for (const Action& action : script.profile->actions) {
        const std::string name = lower_case(action.name);
        const auto alias = script.aliases.find(name);
        handlers.push_back(handler_of(alias == script.aliases.end() ? name : alias->second));
    }
}

std::unique_ptr<Input> keys::PreparedScript::start(const EngineInfo& engine, const Setup& setup,
                                                   Controls& /*controls*/) const {
    check_run_length(1000 * script.duration / setup.timing.length_ms, "frames");
    return std::make_unique<KeyPlayer>(std::static_pointer_cast<const PreparedScript>(shared_from_this()), engine,
                                       setup);
}

KeyPlan plan_key_events(KeyScript script) {
    const auto plan = std::make_shared<const keys::PreparedScript>(std::move(script));
    return {plan, warn_of_partial_bindings(*plan)};
}

}  // namespace pmsim
