#include "input/keys/action_mapper.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "core/timer.hpp"

namespace pmsim::keys {
namespace {

constexpr std::array<std::string_view, 6> modifier_keys{"lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt"};

bool comparison_holds(const BindingFlags& flags, double value) {
    switch (flags.comparison) {
        case Comparison::greater_than: return value > flags.threshold;
        case Comparison::less_than: return value < flags.threshold;
        case Comparison::equals: return value == flags.threshold;
        case Comparison::not_equals: return value != flags.threshold;
        default: return false;
    }
}

}  // namespace

KeyIndex index_keys(const ActionProfile& profile) {
    KeyIndex index;
    for (std::size_t i = 0; i < profile.bindings.size(); ++i) index[lower_case(profile.bindings[i].key)].push_back(i);
    return index;
}

ActionMapper::ActionMapper(const KeyScript& script, const KeyIndex& index)
    : profile_(script.profile.get()), index_(&index), enabled_(profile_->maps.size()) {
    for (const std::size_t map : script.enabled_maps) enabled_[map] = 1;
}

void ActionMapper::begin_frame(double time) {
    time_ = time;
    fired_.clear();
}

void ActionMapper::deliver(const KeyEvent& event) {
    switch (event.kind) {
        case KeyEvent::Kind::press: set_key(event.key, true); break;
        case KeyEvent::Kind::release: set_key(event.key, false); break;
        case KeyEvent::Kind::value:
        case KeyEvent::Kind::rate: move_axis(event.key, event.value); break;
        case KeyEvent::Kind::enable: enable(event.map); break;
        case KeyEvent::Kind::disable: disable(event.map); break;
    }
}

void ActionMapper::move_axis(std::string_view key, double value) {
    const bool is_mouse = is_mouse_axis(key);
    for (const std::size_t binding : bindings_of(key)) {
        if (flags_of(binding).compares) {
            set_down(binding, comparison_holds(flags_of(binding), value));
            if (is_mouse) mouse_moved_at_[binding] = time_;
            continue;
        }
        fire(binding, Firing::Mode::always, value);
        if (!is_mouse) is_off_centre_[binding] = value != 0;
    }
}

void ActionMapper::end_frame() {
    // A mouse that has stopped sends nothing, so its return to 0 is implied.
    for (const auto& [binding, time] : mouse_moved_at_) {
        if (time != time_) set_down(binding, comparison_holds(flags_of(binding), 0));
    }
    for (auto& [binding, held] : down_) {
        const BindingFlags& flags = flags_of(binding);
        if (!flags.on_hold || held.time == time_) continue;
        const bool is_due =
            held.last_hold ? flags.hold_repeat_delay >= 0 && reaches(time_ - *held.last_hold, flags.hold_repeat_delay)
                           : reaches(time_ - held.time, flags.hold_trigger_delay);
        if (is_due && fire(binding, Firing::Mode::hold, 1)) held.last_hold = time_;
    }
}

void ActionMapper::set_key(std::string_view key, bool down) {
    if (const auto* modifier = std::ranges::find(modifier_keys, key); modifier != modifier_keys.end()) {
        const unsigned bit = 1U << (modifier - modifier_keys.begin());
        modifiers_ = down ? modifiers_ | bit : modifiers_ & ~bit;
    }
    for (const std::size_t binding : bindings_of(key)) set_down(binding, down);
}

void ActionMapper::set_down(std::size_t binding, bool down) {
    if (down == down_.contains(binding)) return;
    if (down) {
        press(binding);
        return;
    }
    release(binding);
    down_.erase(binding);
}

void ActionMapper::release(std::size_t binding) {
    const BindingFlags& flags = flags_of(binding);
    const bool is_late = flags.release_threshold >= 0 && passes(time_ - down_[binding].time, flags.release_threshold);
    if (flags.on_release && !is_late) fire(binding, Firing::Mode::release, 0);
}

void ActionMapper::press(std::size_t binding) {
    const BindingFlags& flags = flags_of(binding);
    // With no trigger delay the press counts as the first hold.
    down_[binding] = {time_, flags.hold_trigger_delay > 0 ? std::nullopt : std::optional(time_)};
    if (flags.on_press) fire(binding, Firing::Mode::press, 1);
}

void ActionMapper::enable(std::size_t map) {
    if (enabled_[map] != 0) return;
    enabled_[map] = 1;
    for (const auto& [binding, held] : down_) {
        if (map_of(binding) == map && flags_of(binding).retriggerable) press(binding);
    }
}

void ActionMapper::disable(std::size_t map) {
    const auto earlier = static_cast<std::ptrdiff_t>(fired_.size());
    for (const auto& [binding, held] : down_) {
        if (map_of(binding) == map) release(binding);
    }
    for (const auto& [binding, is_off_centre] : is_off_centre_) {
        if (is_off_centre && map_of(binding) == map) fire(binding, Firing::Mode::always, 0);
    }
    std::ranges::stable_sort(fired_.begin() + earlier, fired_.end(), {}, &Firing::binding);
    enabled_[map] = 0;
}

bool ActionMapper::fire(std::size_t binding, Firing::Mode mode, double value) {
    if (enabled_[map_of(binding)] == 0 || (flags_of(binding).no_modifiers && modifiers_ != 0)) return false;
    fired_.push_back({binding, mode, value});
    return true;
}

std::span<const std::size_t> ActionMapper::bindings_of(std::string_view key) const {
    const auto found = index_->find(key);
    if (found == index_->end()) return {};
    return found->second;
}

}  // namespace pmsim::keys
