#pragma once

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/played.hpp"

namespace pmsim::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The built-in profile, under `goldsrc` at 100 frames a second on a floor, unless `changes` say otherwise.
inline Played press(const std::string& events, std::vector<Override> changes = {}) {
    return Played(R"({"fps_max": 100, "brushes": [{"mins": [-9000, -9000, -9], "maxs": [9000, 9000, 0]}],
                      "player": {"feet": [0, 0, 0]}, "inputs": [)" +
                      events + "]}",
                  std::move(changes));
}

/// With a profile whose one map, `player`, holds these actions.
inline Played press_with(const std::string& actions, const std::string& events, std::vector<Override> changes = {}) {
    const Scratch scratch;
    const std::string profile = R"(<profile><actionmap name="player">)" + actions + "</actionmap></profile>";
    changes.push_back({"actionmap", scratch.write("profile.xml", profile)});
    return press(events, std::move(changes));
}

inline const Override in_cryengine{"engine", "cryengine"};

/// The stretches of frames in which a button is down: "1-20 41-140".
inline std::string spans_of(const Played& run, Button button) {
    std::string spans;
    const auto is_down = [&](std::size_t frame) { return frame < run.rows.size() && run[frame].buttons.has(button); };
    for (std::size_t frame = 1; frame < run.rows.size(); ++frame) {
        if (is_down(frame) && !is_down(frame - 1)) spans += (spans.empty() ? "" : " ") + std::to_string(frame);
        if (is_down(frame) && !is_down(frame + 1)) spans += "-" + std::to_string(frame);
    }
    return spans;
}

/// "FRAME ACTIONS" for each frame in which something fired.
inline std::vector<std::string> firings(const Played& run) {
    std::vector<std::string> lines;
    for (const Frame& row : run.rows) {
        if (!row.actions.empty()) lines.push_back(std::to_string(row.number) + " " + row.actions);
    }
    return lines;
}

}  // namespace pmsim::test
