#include "analysis/summary/side_by_side.hpp"

#include "sim/convoy.hpp"

namespace pmsim {

std::vector<std::variant<Summary, Error>> summarise_side_by_side(std::span<const Scenario> scenarios,
                                                                 const InterruptCheck& check) {
    struct Member {
        explicit Member(const Scenario& scenario) : summariser(scenario), run(scenario) {}

        Summariser summariser;
        Run run;
        std::size_t place = 0;
    };
    std::vector<std::variant<Summary, Error>> results(scenarios.size());
    std::vector<Member> members;
    members.reserve(scenarios.size());
    Convoy convoy;
    for (std::size_t place = 0; place < scenarios.size(); ++place) {
        try {
            members.emplace_back(scenarios[place]).place = place;
            convoy.add(members.back().run, scenarios[place]);
        } catch (const Error& error) {
            results[place] = error;
        }
    }

    std::uint64_t round = 0;
    for (LaneSet going = lane_set_of(members.size()) - 1; going != 0; going = convoy.advance(going)) {
        for_each_lane(going, [&](std::size_t lane) { members[lane].summariser.add(members[lane].run.frame()); });
        check_now_and_then(check, round++);
    }
    for (std::size_t lane = 0; lane < members.size(); ++lane) {
        auto& [summariser, run, place] = members[lane];
        if (const std::optional<Error>& fault = convoy.fault(lane)) {
            results[place] = *fault;
        } else {
            results[place] = summariser.finish(run.frame());
        }
    }
    return results;
}

}  // namespace pmsim
