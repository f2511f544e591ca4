#pragma once

#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "analysis/checking/test_report.hpp"
#include "analysis/diff/diff.hpp"

namespace pmsim {

struct TestPlan {
    DiffRules rules;  ///< Its convention is that of `command` alone.
    bool update = false;
    std::string command;  ///< Of another engine, if any.
    std::vector<Override> settings;
};

struct TestedScenario {
    TestResult result;
    std::vector<std::string> warnings;
    std::vector<std::string> inputs;  ///< Every file that it was made from or held to.
    bool has_stored_trace = false;    ///< It was held to one.
};

/// Bad input is a result, not an exception. Any thread may call it.
TestedScenario test_scenario(const std::string& file, const TestPlan& plan);

}  // namespace pmsim
