#pragma once

#include <filesystem>
#include <string>

#include "pmsim/formats/scenario_source.hpp"

#include "input/segment_plan.hpp"

// A scenario with other input and all its other keys, as the text of `file`. `scenario` is what `source` builds,
// and `changes` are made to those keys.
namespace pmsim {

/// How many of a plan's steps, at each end, are still the scenario's own, and which top-level segments those leave out.
struct EditedPart {
    std::size_t steps_before = 0;
    std::size_t steps_after = 0;
    std::uint64_t first_line = 1;
    std::uint64_t last_line = UINT64_MAX;
};

/// The segments outside `edited` are copied as the scenario has them.
std::string scenario_with_segments(const ScenarioSource& source, const Scenario& scenario, const SegmentPlan& plan,
                                   const std::filesystem::path& file, const EditedPart& edited = {},
                                   std::span<const Override> changes = {});

/// The script is named as standing beside `file`.
std::string scenario_with_script(const ScenarioSource& source, const Scenario& scenario,
                                 const std::filesystem::path& script, const std::filesystem::path& file,
                                 std::span<const Override> changes = {});

}  // namespace pmsim
