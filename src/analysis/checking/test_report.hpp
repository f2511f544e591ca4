#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "pmsim/analysis/expectations.hpp"

namespace pmsim {

/// What testing one scenario found.
struct TestResult {
    struct Fault {
        std::string message;  ///< One line.
        std::string details;  ///< Whole lines, or nothing.
    };

    std::string name;
    std::vector<Fault> faults;
    bool is_bad_input = false;  ///< It could not be tested, and its last fault says why.
    std::string remark;
};

/// The failure with the rows around its frame, which takes another run.
TestResult::Fault describe_failure(const Scenario& scenario, const Failure& failure);

/// A line with the outcome and the name, and the faults below it.
std::string result_text(const TestResult& result);
/// "3 passed, 1 failed".
std::string totals_text(std::span<const TestResult> results);

/// It holds no date, and every time is 0, so the same results give the same bytes.
std::string junit_xml(std::span<const TestResult> results);

}  // namespace pmsim
