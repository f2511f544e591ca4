#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

namespace pmsim::test {

/// Messages call it "test.json".
Scenario scenario_from(const std::string& json, std::vector<Override> overrides = {});

/// Every row, indexed by frame. Their `ground` points into the scenario's world.
std::vector<Frame> rows_of(const Scenario& scenario);

std::vector<std::uint64_t> frames_with(const std::vector<Frame>& rows, Event event);

/// The `hash` of its summary.
std::string hash_of(const Scenario& scenario);

/// The message of the `Error` that `work` throws, or "no error".
std::string error_from(const std::function<void()>& work);

}  // namespace pmsim::test
