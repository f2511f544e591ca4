#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "pmsim/sim/scenario.hpp"

#include "math/arithmetic.hpp"
#include "search/explore/move.hpp"
#include "search/goal/hands.hpp"

namespace pmsim {

/// What `route` and `reach` have in common.
struct ExploreOptions {
    std::uint64_t budget = 100'000'000;  ///< Frames.
    std::uint64_t seed = 1;
    std::uint64_t jobs = 0;  ///< 0 is every core.
    Style style = Style::perfect;
    std::optional<Expression> avoid;
};

namespace search {

/// In Quake's units. It only weighs speed against height, so it need not be the world's.
inline constexpr double usual_gravity = 800;

/// All that stays the same throughout a search. Its lengths are Quake's units, whatever the engine's are.
class Course {
public:
    /// The scenario's input must be segments or a script, and the search adds more of the same.
    Course(Scenario given, const ExploreOptions& options, std::optional<Expression> wanted);

    /// At least 1.
    [[nodiscard]] std::uint32_t frames_in(double seconds) const;
    [[nodiscard]] Vec3d in_units(const Vec3& lengths) const {
        return widen(lengths) * scenario.engine->units_per_length;
    }
    [[nodiscard]] float in_lengths(double units) const { return narrow(units / scenario.engine->units_per_length); }

    /// How many top-level segments, or lines of a script, the scenario's own input has.
    [[nodiscard]] std::uint64_t own_lines() const;
    /// The scenario with the legs after its own input.
    [[nodiscard]] Scenario followed_by(std::span<const Leg> legs) const;

    Scenario scenario;
    std::optional<Expression> goal;
    std::optional<Expression> avoid;
    bool is_human;
    bool is_script;
    double frame_seconds;
    bool allows_instant_frames;
    /// Around everything in the world, in the engine's lengths. A player who falls out of it never comes back.
    Box64 bounds;
};

}  // namespace search
}  // namespace pmsim
