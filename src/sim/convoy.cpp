#include "sim/convoy.hpp"

#include <algorithm>

#include "input/controls.hpp"
#include "input/input.hpp"
#include "world/world.hpp"

namespace pmsim {
namespace {

/// Fewer than this are quicker one by one.
constexpr int fewest_in_squad = 4;

bool has_fixed_commands(const Scenario& scenario) {
    const auto sets_view = [](const Trigger& trigger) { return trigger.angles.has_value(); };
    return scenario.input->ignores_rows() && std::ranges::none_of(scenario.setup.world->triggers.items(), sets_view);
}

bool is_same_view(const View& a, const View& b) {
    return has_same_bits(a.pitch, b.pitch) && has_same_bits(a.yaw, b.yaw);
}

bool can_all_join(std::span<const Scenario> scenarios) {
    return Convoy::suits(scenarios.back()) && scenarios.back().engine == scenarios.front().engine;
}

}  // namespace

bool Convoy::suits(const Scenario& scenario) {
    constexpr std::size_t most_solids = 1 << 12;
    const World& world = *scenario.setup.world;
    return scenario.engine->has(Feature::squads) && scenario.input->suits_convoy() && !scenario.wants_details &&
           !world.entities && world.solids.items().size() <= most_solids;
}

bool Convoy::has_room_after(std::span<const Scenario> scenarios) {
    return scenarios.size() < lane_count && can_all_join(scenarios);
}

bool Convoy::is_worth_forming(std::span<const Scenario> scenarios) {
    return scenarios.size() >= fewest_in_squad && can_all_join(scenarios);
}

void Convoy::add(Run& run, const Scenario& scenario) {
    if (has_fixed_commands(scenario)) {
        const Timing& timing = scenario.setup.timing;
        if (!leader_) leader_.emplace(Leader{run, scenario.input.get(), timing});
        if (scenario.input.get() == leader_->input && timing.length_ms == leader_->timing.length_ms &&
            timing.rounding == leader_->timing.rounding &&
            is_same_view(run.controls_->view(), leader_->run.controls_->view()))
            followers_ |= lane_set_of(size_);
    }
    if (!squad_) squad_ = run.engine_->make_squad();
    runs_.at(size_) = &run;
    rows_[size_++] = &run.frame_;
}

template <class Work>
bool Convoy::succeeds(std::size_t lane, Work work) {
    try {
        work();
        return true;
    } catch (const Error& error) {
        faults_[lane] = error;
        return false;
    }
}

LaneSet Convoy::make_commands(LaneSet going) {
    if ((going & followers_) != 0 && !leader_->run.make_command()) going &= ~followers_;
    for_each_lane(going, [&](std::size_t lane) {
        Run& run = *runs_[lane];
        const bool has_failed = !has_lane(followers_, lane) && !succeeds(lane, [&] { run.make_command(); });
        if (has_failed || run.is_input_over_) going &= ~lane_set_of(lane);
    });
    return going;
}

[[gnu::flatten]] LaneSet Convoy::advance(LaneSet going) {
    going = make_commands(going);
    LaneSet tried = 0;
    for_each_lane(going & in_squad_, [&](std::size_t lane) {
        const Command& command = command_of(lane);
        if (command.effects != nullptr) return;
        put_in_lane(squad_command(command), lane, commands_);
        tried |= lane_set_of(lane);
    });
    const LaneSet played = tried != 0 ? play_in_squad(tried) : 0;

    LaneSet ready = 0;
    for_each_lane(going & ~played, [&](std::size_t lane) {
        if (succeeds(lane, [&] { play_alone(lane); })) {
            ready |= lane_set_of(lane);
        } else {
            going &= ~lane_set_of(lane);
        }
    });
    in_squad_ = played;
    if (squad_ && std::popcount(going) >= fewest_in_squad) {
        for_each_lane(ready, [&](std::size_t lane) {
            if (squad_->take_in(lane, *runs_[lane]->engine_)) in_squad_ |= lane_set_of(lane);
        });
    }
    return going;
}

LaneSet Convoy::play_in_squad(LaneSet tried) {
    const LaneSet played = squad_->step(commands_, tried);
    for_each_lane(played, [&](std::size_t lane) {
        Run& run = *runs_[lane];
        run.begin_row(command_of(lane));
        run.frame_.msec = commands_.msec[lane];
    });
    squad_->describe(played, rows_);
    for_each_lane(played, [&](std::size_t lane) {
        runs_[lane]->end_row();
        runs_[lane]->check_stop();
    });
    return played;
}

[[gnu::noinline]] void Convoy::play_alone(std::size_t lane) {
    if (has_lane(in_squad_, lane)) squad_->hand_back(lane, *runs_[lane]->engine_);
    runs_[lane]->play(command_of(lane));
    runs_[lane]->check_stop();
}

}  // namespace pmsim
