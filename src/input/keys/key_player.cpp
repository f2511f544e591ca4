#include "input/keys/key_player.hpp"

#include <utility>

#include "core/transfer.hpp"

namespace pmsim::keys {
namespace {

constexpr std::array<std::string_view, 4> mode_names{"press", "release", "hold", "always"};

}  // namespace

KeyPlayer::KeyPlayer(std::shared_ptr<const PreparedScript> plan, const EngineInfo& engine, const Setup& setup)
    : plan_(std::move(plan)),
      length_ms_(setup.timing.length_ms),
      frames_(frames_before(plan_->script.duration, length_ms_)),
      mapper_(plan_->script, plan_->index),
      requests_(engine, setup, plan_->script.opposite_keys) {}

void KeyPlayer::transfer(Transfer& state) {
    state(plan_, length_ms_, frames_, mapper_, requests_, played_, next_event_, glides_);
}

bool KeyPlayer::next(Controls& controls, Engine& engine, Frame& last, Command& command) {
    if (played_ == frames_) return false;
    if (last.forced_view) requests_.face(*last.forced_view);
    if (last.carried_turn != 0) requests_.turn_by(last.carried_turn);
    fire_actions();

    const ActionProfile& profile = *plan_->script.profile;
    Events events;
    last.actions.clear();
    for (const Firing& firing : mapper_.fired()) {
        const Binding& binding = profile.bindings[firing.binding];
        if (!last.actions.empty()) last.actions += '|';
        last.actions.append(profile.actions[binding.action].name).append(":");
        last.actions += mode_names[static_cast<std::size_t>(firing.mode)];
        if (binding.flags.console_command) {
            events.add(Event::console);
        } else {
            requests_.handle(plan_->handlers[binding.action], firing, binding.flags, last.on_ground);
        }
    }

    command = requests_.take_command(engine, length_ms_ / 1000);
    controls.view() = command.view;
    command.events = events;
    command.msec = controls.rounder().next(length_ms_);
    command.length_ms = length_ms_;
    ++played_;
    return true;
}

void KeyPlayer::fire_actions() {
    mapper_.begin_frame(static_cast<double>(played_) * length_ms_ / 1000);
    std::erase_if(glides_, [&](const Glide& glide) { return glide.end_frame <= played_; });
    for (const Glide& glide : glides_) move_mouse(glide);

    const std::vector<KeyEvent>& events = plan_->script.events;
    for (; next_event_ < events.size() && frames_before(events[next_event_].time, length_ms_) <= played_;
         ++next_event_) {
        const KeyEvent& event = events[next_event_];
        if (event.kind != KeyEvent::Kind::rate) {
            mapper_.deliver(event);
        } else if (const std::uint64_t end = frames_before(event.time + event.seconds, length_ms_); end > played_) {
            move_mouse(glides_.emplace_back(Glide{next_event_, end}));
        }
    }
    mapper_.end_frame();
}

void KeyPlayer::move_mouse(const Glide& glide) {
    const KeyEvent& event = plan_->script.events[glide.event];
    mapper_.move_axis(event.key, event.value * length_ms_ / 1000);
}

}  // namespace pmsim::keys
