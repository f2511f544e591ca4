#include "support/scenarios.hpp"

#include "pmsim/analysis/state_hash.hpp"
#include "pmsim/core/error.hpp"
#include "pmsim/sim/run.hpp"

namespace pmsim::test {

Scenario scenario_from(const std::string& json, std::vector<Override> overrides) {
    return ScenarioSource("test.json", json, std::move(overrides)).build();
}

std::vector<Frame> rows_of(const Scenario& scenario) {
    std::vector<Frame> rows;
    simulate(scenario, [&](const Frame& row) { rows.push_back(row); });
    return rows;
}

std::vector<std::uint64_t> frames_with(const std::vector<Frame>& rows, Event event) {
    std::vector<std::uint64_t> frames;
    for (const Frame& row : rows) {
        if (row.events.has(event)) frames.push_back(row.number);
    }
    return frames;
}

std::string hash_of(const Scenario& scenario) {
    StateHash hash;
    simulate(scenario, [&](const Frame& row) { hash.add(row); });
    return hash.digest();
}

std::string error_from(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace pmsim::test
