#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pmsim/sim/scenario.hpp"

// Recordings of pmsim's own runs, in the layouts that the game and Bunnymod XT write.
namespace pmsim::test {

struct DemoBuilder {
    struct Record {
        std::int32_t frame = 0;
        std::string fields;  ///< The 468 bytes of client state.
    };

    /// Record n is row n of the run, rounded as in single player, with Half-Life's default cvars.
    explicit DemoBuilder(const Scenario& scenario);

    /// Also has a loading entry, and a record of each other kind.
    [[nodiscard]] std::string bytes() const;

    std::string map = "course";
    std::string game_folder = "valve";
    std::vector<Record> records;
};

/// Record n is the command of row n + 1.
std::string log_of(const Scenario& scenario);
/// A command that is split has a record for each part.
std::string ground_truth_of(const Scenario& scenario);

}  // namespace pmsim::test
