#pragma once

#include <string>
#include <vector>

#include "formats/hltas/hltas.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {

/// A player standing on a wide floor. `overrides` change the rest.
inline Scenario on_floor(const std::string& usercmds, std::vector<Override> overrides = {}) {
    return scenario_from(R"({"brushes": [{"mins": [-8192, -8192, -64], "maxs": [8192, 8192, 0]}],
                             "player": {"feet": [0, 0, 0]}, "usercmds": )" +
                             usercmds + "}",
                         std::move(overrides));
}

/// `body` is what follows the line `frames`.
inline std::shared_ptr<const ScriptPlan> plan_of(const std::string& body,
                                                 const std::string& header = "hlstrafe_version 5\n") {
    ParsedScript parsed = parse_script("version 1\n" + header + "frames\n" + body, "test.hltas");
    return std::make_shared<const ScriptPlan>(std::move(parsed.script),
                                              ScriptSource{.line_numbers = parsed.line_numbers});
}

inline Scenario playing(std::shared_ptr<const InputPlan> plan, std::vector<Override> overrides = {}) {
    Scenario scenario = on_floor("[]", std::move(overrides));
    scenario.input = std::move(plan);
    return scenario;
}

/// Where the player is and what was sent, in each row.
inline std::vector<std::array<float, 8>> course_of(const std::vector<Frame>& rows) {
    std::vector<std::array<float, 8>> course;
    course.reserve(rows.size());
    for (const Frame& row : rows) {
        course.push_back({row.origin.x, row.origin.y, row.origin.z, row.view.yaw, row.forwardmove, row.sidemove,
                          row.msec, static_cast<float>(row.buttons.bits())});
    }
    return course;
}

}  // namespace pmsim::test
