#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "formats/table/result_column.hpp"

// The figures that KZ players know from their servers' plugins.
namespace pmsim {

class Motion;

/// How the level speed changed over some rows.
struct SpeedChanges {
    std::uint64_t frames = 0;
    std::uint64_t gaining_frames = 0;
    double gain = 0;
    double loss = 0;
};

/// A stretch of a jump in which the player steers to one side of the velocity.
struct JumpStrafe {
    enum class Side : std::uint8_t { left, right };

    std::uint64_t jump_frame = 0;
    std::uint64_t number = 0;  ///< From 1.
    Side side = Side::left;
    SpeedChanges changes;
};

/// One flight that began with a jump or at a ladder. `jump_columns` explains each member.
struct Jump {
    enum class Type : std::uint8_t {
        ladder_jump,
        jumpbug,
        high_jump,
        long_jump,
        drop_count_jump,
        count_jump,
        double_count_jump,
        multi_count_jump,
        ladder_bhop,
        weird_jump,
        drop_bhop,
        duck_bhop,
        standup_bhop,
        bhop,
    };
    enum class Result : std::uint8_t { landed, miss, cut, drop };

    std::uint64_t frame = 0;
    double time = 0;
    Type type = Type::long_jump;
    Result result = Result::cut;
    std::optional<double> distance;
    std::optional<double> distance_raw;
    std::optional<double> distance_corrected;
    std::optional<double> rise;
    double prespeed = 0;
    double max_speed = 0;
    double height = 0;
    std::uint64_t air_frames = 0;
    std::uint64_t ground_frames = 0;
    std::optional<double> edge;
    std::optional<double> block;
    SpeedChanges changes;
    std::vector<JumpStrafe> strafes;
    bool knows_strafes = true;  ///< False if the rows have no moves or no yaw.
};

ResultColumns<Jump> jump_columns();
ResultColumns<JumpStrafe> strafe_columns();

/// Plays the whole scenario, and reports each jump as it ends. Throws an `Error` for an engine that has no jump
/// statistics.
void find_jumps(const Scenario& scenario, const std::function<void(const Jump&)>& report);
/// Likewise. With no world, nothing is known of the gaps.
void find_jumps(Motion& motion, const std::function<void(const Jump&)>& report);

}  // namespace pmsim
