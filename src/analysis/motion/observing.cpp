#include "analysis/motion/observing.hpp"

#include <array>
#include <memory>
#include <optional>
#include <utility>

namespace pmsim {

std::vector<MethodSummary> observe(Motion& motion, const Scenario& stage, ObserverOutputs outputs) {
    outputs.knows_yaw = motion.given().yaw;
    outputs.knows_world = motion.has_world();
    Observer watcher(stage, std::move(outputs));
    // The observer asks an engine for the player's box.
    Setup ducked = stage.setup;
    ducked.player.ducked = true;
    const std::array engines{stage.engine->start(stage.setup), stage.engine->start(ducked)};
    std::optional<double> start;
    while (const Frame* given = motion.next()) {
        if (!start) start = given->time;
        Frame row = *given;
        row.time -= *start;
        watcher.add(row, *engines[row.duck_state == DuckState::ducked ? 1 : 0]);
    }
    return watcher.finish();
}

}  // namespace pmsim
