#pragma once

#include <span>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "core/interrupt_check.hpp"
#include "sim/convoy.hpp"

// Plays several scenarios, in a `Convoy` where they can share one. Each run has a watcher, such as a `Summariser`. Its
// `add` is given every row, and its `finish` of the last row gives the run's result.
namespace pmsim {

template <class Watcher>
using ResultOrError = std::variant<decltype(std::declval<Watcher>().finish(Frame())), Error>;

template <class WatcherFor, class Watcher = std::invoke_result_t<WatcherFor, const Scenario&>>
ResultOrError<Watcher> play_alone(const Scenario& scenario, WatcherFor watcher_for, const InterruptCheck& check) {
    try {
        Watcher watcher = watcher_for(scenario);
        Run run(scenario);
        do {
            watcher.add(run.frame());
            check_now_and_then(check, run.frame().number);
        } while (run.advance());
        return watcher.finish(run.frame());
    } catch (const Error& error) {
        return error;
    }
}

template <class WatcherFor, class Watcher = std::invoke_result_t<WatcherFor, const Scenario&>>
std::vector<ResultOrError<Watcher>> play_in_convoy(std::span<const Scenario> scenarios, WatcherFor watcher_for,
                                                   const InterruptCheck& check) {
    struct Member {
        Member(const Scenario& scenario, WatcherFor& make_watcher) : watcher(make_watcher(scenario)), run(scenario) {}

        Watcher watcher;
        Run run;
        std::size_t place = 0;
    };
    std::vector<ResultOrError<Watcher>> results(scenarios.size());
    std::vector<Member> members;
    members.reserve(scenarios.size());
    Convoy convoy;
    for (std::size_t place = 0; place < scenarios.size(); ++place) {
        try {
            members.emplace_back(scenarios[place], watcher_for).place = place;
            convoy.add(members.back().run, scenarios[place]);
        } catch (const Error& error) {
            results[place] = error;
        }
    }

    std::uint64_t round = 0;
    for (LaneSet going = lane_set_of(members.size()) - 1; going != 0; going = convoy.advance(going)) {
        for_each_lane(going, [&](std::size_t lane) { members[lane].watcher.add(members[lane].run.frame()); });
        check_now_and_then(check, round++);
    }
    for (std::size_t lane = 0; lane < members.size(); ++lane) {
        Member& member = members[lane];
        if (const std::optional<Error>& fault = convoy.fault(lane)) {
            results[member.place] = *fault;
        } else {
            results[member.place] = member.watcher.finish(member.run.frame());
        }
    }
    return results;
}

/// Gives the same results as `play_alone` of each.
template <class WatcherFor, class Watcher = std::invoke_result_t<WatcherFor, const Scenario&>>
std::vector<ResultOrError<Watcher>> play_side_by_side(std::span<const Scenario> scenarios, WatcherFor watcher_for,
                                                      const InterruptCheck& check = {}) {
    if (Convoy::is_worth_forming(scenarios)) return play_in_convoy(scenarios, watcher_for, check);
    std::vector<ResultOrError<Watcher>> results;
    results.reserve(scenarios.size());
    for (const Scenario& scenario : scenarios) results.push_back(play_alone(scenario, watcher_for, check));
    return results;
}

}  // namespace pmsim
