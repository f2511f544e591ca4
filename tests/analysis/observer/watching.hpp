#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "analysis/observer/observer.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {

/// 320 units a second in a straight line, with a snapshot every 0.1 s that takes 0.05 s to arrive.
inline constexpr const char* straight_flight = R"({
    "fps_max": 100, "cvars": {"sv_gravity": 0}, "player": {"origin": [0, 0, 0], "velocity": [320, 0, 0]},
    "usercmds": [{"seconds": 2}],
    "network": {"snapshot_rate": 10, "render_rate": 100, "latency": 0.05, "warmup": 0.3}})";

using Changes = std::vector<Override>;

inline Changes operator+(Changes first, const Changes& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline const Changes ballistic{{"cvars.sv_gravity", "800"}, {"player.velocity.2", "400"}};
inline const Changes wall{{"brushes", R"([{"mins": [322, -999, -999], "maxs": [999, 999, 999]}])"}};

/// All that the observer says of the straight flight, with some changes, for one method.
struct Watched {
    explicit Watched(const std::string& method, const Changes& changes = {}) {
        const Scenario scenario = scenario_from(straight_flight, changes + Changes{{"network.methods", method}});
        const auto keep_drawing = [this](const Drawing& drawing) { drawings.emplace_back(drawing).method = {}; };
        const auto keep_packet = [this](const Packet& sent) { packets.push_back(sent); };
        const auto keep_warning = [this](const std::string& warning) { warnings += warning; };
        summary = observe(scenario, {keep_drawing, keep_packet, true, keep_warning}).front();
    }

    [[nodiscard]] const Drawing& frame(std::uint64_t number) const {
        return drawings.at(number - drawings.front().frame);
    }
    [[nodiscard]] const NetworkSnapshot& snapshot(std::size_t sequence) const { return packets.at(sequence).snapshot; }

    std::vector<Drawing> drawings;
    std::vector<Packet> packets;
    MethodSummary summary;
    std::string warnings;
};

inline auto about(double length) { return testing::DoubleNear(length, 0.01); }

}  // namespace pmsim::test
