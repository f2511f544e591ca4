#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cli/explore_options.hpp"
#include "cli/plan_output.hpp"

namespace pmsim::cli {

/// Input that a search found.
struct Finding {
    std::shared_ptr<const InputPlan> plan;
    std::uint64_t last_frame = 0;
    std::string description;
    std::string claim;  ///< An expression that holds on that frame, or nothing.
};

/// Writes the subject with that input in place of its own, ending on that frame. The claim and `--avoid` replace its
/// `expect`, so that `pmsim test` checks the file.
void write_finding(PlanOutput& output, const Subject& subject, const Finding& finding);

}  // namespace pmsim::cli
