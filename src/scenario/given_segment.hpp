#pragma once

#include <memory>
#include <string>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "formats/text/json.hpp"
#include "input/segment_plan.hpp"

namespace pmsim {

/// One item of `usercmds`, given after its scenario was built.
struct GivenSegment {
    std::shared_ptr<const SegmentPlan> plan;
    std::vector<std::string> warnings;
    bool wants_details = false;
};

/// Reads it as the scenario's own are read. `name` stands for it in messages.
GivenSegment read_given_segment(const Json& item, const std::string& name, const Scenario& scenario);

}  // namespace pmsim
