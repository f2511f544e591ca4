#include "engines/source/outputs/outputs.hpp"

#include <algorithm>
#include <string_view>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

constexpr std::size_t most_waiting_outputs = 65'536;

template <class Tally, class Item>
std::uint64_t& number_for(std::vector<Tally>& tallies, Slot<Item> slot) {
    const auto place = std::ranges::lower_bound(tallies, slot, {}, &Tally::slot);
    return (place != tallies.end() && place->slot == slot ? place : tallies.insert(place, {slot}))->number;
}

template <class Touch>
const Touch* find_touch(const std::vector<Touch>& touches, Slot<Wires> trigger) {
    const auto place = std::ranges::lower_bound(touches, trigger, {}, &Touch::trigger);
    return place != touches.end() && place->trigger == trigger ? &*place : nullptr;
}

}  // namespace

bool Outputs::touch(const Move& move, const Trigger& trigger) {
    const Wires& wires = wiring_->triggers[trigger.wires.position()];
    const bool passes = !wires.filter || identity_.satisfies(wires.filter);
    // A player who comes to pass while already inside never enters.
    const Touch* before = find_touch(last_touches_, trigger.wires);
    touches_.push_back({trigger.wires, before != nullptr ? before->is_entered : passes});
    if (!passes) return false;
    if (before == nullptr) fire(move, wires.on_start_touch);
    if (!wires.on_trigger.empty()) trigger_unless_resting(move, trigger.wires);
    // It is gone after this tick, and fires nothing more.
    if (trigger.once) touches_.back().is_entered = false;
    return true;
}

void Outputs::trigger_unless_resting(const Move& move, Slot<Wires> slot) {
    const Wires& wires = wiring_->triggers[slot.position()];
    std::uint64_t& ready_tick = number_for(rests_, slot);
    if (move.player.ticks < ready_tick) return;
    ready_tick = move.player.ticks + static_cast<std::uint64_t>(std::trunc(0.5F + wires.wait / move.seconds));
    fire(move, wires.on_trigger);
}

void Outputs::fire(const Move& move, std::span<const Slot<MapOutput>> outputs) {
    for (const Slot<MapOutput> slot : outputs) {
        const MapOutput& output = wiring_->outputs[slot.position()];
        if (output.times > 0 && number_for(firings_, slot)++ >= output.times) continue;
        if (queue_.size() == most_waiting_outputs) {
            throw Error("frame " + std::to_string(move.player.ticks) + ": the map is past the limit of " +
                        std::to_string(most_waiting_outputs) + " outputs waiting at once");
        }
        queue_.push_back({time_of(move) + output.delay, slot, queued_so_far_++});
        std::push_heap(queue_.begin(), queue_.end());
    }
}

void Outputs::finish_tick(Move& move) {
    for (const auto& [trigger, is_entered] : last_touches_) {
        if (is_entered && find_touch(touches_, trigger) == nullptr)
            fire(move, wiring_->triggers[trigger.position()].on_end_touch);
    }
    // Leaving a trigger is rare enough that forgetting the rests which are over then costs nothing.
    if (touches_.size() < last_touches_.size())
        std::erase_if(rests_, [&](const Tally<Wires>& rest) { return rest.number <= move.player.ticks; });
    last_touches_.swap(touches_);
    touches_.clear();

    while (!queue_.empty() && queue_.front().time <= time_of(move)) {
        take_effect(move, queue_.front().output);
        std::pop_heap(queue_.begin(), queue_.end());
        queue_.pop_back();
    }
}

void Outputs::take_effect(Move& move, Slot<MapOutput> slot) {
    const MapOutput& output = wiring_->outputs[slot.position()];
    switch (output.effect) {
        case MapOutput::Effect::name:
        case MapOutput::Effect::classname: identity_.take(slot); break;
        case MapOutput::Effect::base_velocity: move.player.base_velocity = narrow(output.numbers); break;
        case MapOutput::Effect::gravity: move.player.gravity = narrow(output.numbers.x); break;
    }
    if (move.recorder == nullptr) return;
    move.recorder->deed("the player's " + std::string(output_words.at(static_cast<std::size_t>(output.effect))) +
                        " becomes " + in_quotes(printable(output.value)));
    note(move, "output");
}

void Outputs::transfer(Transfer& state) {
    if (exist()) state(identity_, last_touches_, rests_, firings_, queue_, queued_so_far_);
    // An error can end a tick half way.
    if (state.is_restoring()) touches_.clear();
}

}  // namespace pmsim::source
