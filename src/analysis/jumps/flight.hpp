#pragma once

#include <optional>
#include <vector>

#include "analysis/jumps/jumps.hpp"

namespace pmsim::jumps {

/// What the statistics need of a row.
struct Moment {
    std::uint64_t frame = 0;
    double time = 0;
    Vec3d origin;
    Vec3d velocity;
    double speed = 0;
    bool ducked = false;
    bool on_ladder = false;
    std::uint64_t ground_frames = 0;  ///< Rows on the ground that end with this one.
    Box64 body;
    double slack = 0.1;  ///< How far the feet may be from the floor that they stand on.

    [[nodiscard]] double half_width() const { return body.maxs.x; }
    [[nodiscard]] double feet() const { return origin.z + body.mins.z; }
    /// Then ducking in the air lifts the origin. Otherwise it leaves it where it is.
    [[nodiscard]] bool has_origin_at_feet() const { return body.mins.z == 0; }
};

/// The totals of a flight's rows up to `last`.
struct AirRows {
    Moment last;
    double max_speed = 0;
    double top = 0;
    SpeedChanges changes;
    std::optional<JumpStrafe> strafe;  ///< The one under way.
};

/// An unbroken stretch in the air. It keeps totals, not rows.
struct Flight {
    enum class Kind : std::uint8_t { jump, tap, ladder, fall };

    /// `add` must follow, with the same row.
    Flight(const Moment& before, const Frame& row, const Moment& now);
    void add(const Frame& row, const Moment& now);

    [[nodiscard]] bool is_reported() const { return kind == Kind::jump || kind == Kind::ladder; }
    /// A jump from a floor, which it can be said to reach again or to miss.
    [[nodiscard]] bool is_floor_jump() const { return kind == Kind::jump && !is_jumpbug; }
    [[nodiscard]] bool is_drop() const { return landing && landing->feet() - level < -take_off.slack; }

    Kind kind;
    bool is_jumpbug;
    Moment take_off;
    Moment first;
    std::optional<Moment> landing;
    double level;  ///< Of the feet at take-off.
    bool stays_ducked;
    double tuck = 0;  ///< How far ducking in the air has lifted the origin.

    AirRows all;
    std::optional<AirRows> above_level;  ///< Up to the last row with the feet at `level` or higher.
    std::vector<JumpStrafe> finished_strafes;
};

/// From the flight alone, which cannot tell a drop from a miss.
Jump::Result result_of(const Flight& flight, double gravity);

/// Given the result, fills in all but the type and the gap. Returns the corrected landing, if there is one.
std::optional<Vec3d> measure(const Flight& flight, double gravity, Jump& jump);

}  // namespace pmsim::jumps
