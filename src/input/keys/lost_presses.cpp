#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "input/keys/key_player.hpp"

namespace pmsim {
namespace {

/// Whether the key acts only through being down as a frame is made. The others act on the press itself.
bool must_be_held(const keys::PreparedScript& plan, const std::string& key, bool crouch_toggles) {
    const auto bound = plan.index.find(key);
    if (bound == plan.index.end()) return false;
    return std::ranges::any_of(bound->second, [&](std::size_t position) {
        using enum keys::Handler;
        const Binding& binding = plan.script.profile->bindings[position];
        const keys::Handler handler = plan.handlers[binding.action];
        return binding.flags.on_release &&
               (handler <= move_left || handler == sprint || (handler == crouch && !crouch_toggles));
    });
}

}  // namespace

std::vector<std::string> lost_presses(const InputPlan& input, const EngineInfo& engine, const Setup& setup) {
    const auto* plan = dynamic_cast<const keys::PreparedScript*>(&input);
    if (plan == nullptr) return {};
    const bool crouch_toggles = keys::read_cvars(engine, setup.cvars).crouch_toggle == 1;
    const auto is_within_a_frame = [&](double from, double to) {
        const double length = setup.timing.length_ms;
        return to > from && keys::frames_before(from, length) == keys::frames_before(to, length);
    };
    const auto warning = [](const KeyEvent& event, double time) {
        return std::vector{"at this frame rate " + in_quotes(event.key) + " at " + to_text(time) +
                           " s is over within one frame, so it does nothing"};
    };

    std::map<std::string_view, double> pressed_at;
    for (const KeyEvent& event : plan->script.events) {
        if (event.kind == KeyEvent::Kind::press) pressed_at.try_emplace(event.key, event.time);
        if (event.kind == KeyEvent::Kind::rate && is_within_a_frame(event.time, event.time + event.seconds))
            return warning(event, event.time);
        if (event.kind != KeyEvent::Kind::release) continue;
        const auto press = pressed_at.extract(event.key);
        if (press && is_within_a_frame(press.mapped(), event.time) && must_be_held(*plan, event.key, crouch_toggles))
            return warning(event, press.mapped());
    }
    return {};
}

}  // namespace pmsim
