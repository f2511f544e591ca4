#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "pmsim/core/command.hpp"

#include "input/tactics.hpp"

// Segments and scripts in one form, so that each edit is written once.
namespace pmsim::search {

/// The buttons that act on the world.
inline constexpr std::array presses{Button::use, Button::attack};

inline constexpr std::array direction_keys{Button::forward, Button::back, Button::moveleft, Button::moveright};

/// What a segment or bulk does in each of its frames, as far as the search may change it.
struct Steering {
    std::optional<Strafe> strafe;
    AutoActions actions;
    Buttons buttons;
    float forwardmove = 0;
    float sidemove = 0;
    float upmove = 0;
    std::optional<float> pitch;
    std::optional<float> yaw;
    float yaw_step = 0;

    bool operator==(const Steering&) const = default;
};

/// How an entry went when it was last played. Edits start from here, since a yaw drawn blindly is nearly always
/// useless.
struct Passage {
    View view;  ///< In its first frame.
    Vec3 from;
    Vec3 to;
    View last_view;
    Vec3 velocity;             ///< As it began.
    std::optional<Vec3> exit;  ///< The last frame's step, if `to` is where the leg still means to end.
    /// After how many frames the player first and last got into or out of water or onto or off a ladder, or 0. What is
    /// best to do changes there, so these are good places to split.
    std::array<std::uint64_t, 2> seams{};
    bool swims_or_climbs = false;

    /// The way that the player went, or else looked, in degrees.
    [[nodiscard]] double course() const;
};

/// How much of a leg must stay as the input has it. Each takes in those before it.
enum class Hold : std::uint8_t {
    none,
    start,  ///< The place where it begins.
    path,   ///< Its length, its controls, and the place of each frame.
    aim,    ///< The view of each frame.
};

/// One step of a `SegmentPlan`, or one line of a script.
struct Entry {
    /// `text` is a comment or a special line, and `idle` a segment of no frames, which may still set the view.
    enum class Kind : std::uint8_t { leg, repeat, repeat_end, text, idle };

    Kind kind = Kind::text;
    std::size_t source = 0;    ///< The input's entry that gives it all that is not held here.
    std::uint64_t count = 0;   ///< A leg's frames, or a repeat's laps.
    bool is_measured = false;  ///< The source's `seconds` or `until` still ends it, and `count` is what that came to.
    bool has_until = false;    ///< Its source has.
    bool is_repeated = false;
    /// It carries the source's console commands, effects or hold. These must stay in the sketch, and only once.
    bool is_anchor = false;
    Hold hold = Hold::none;
    /// It is outside the lines to edit, or cannot change the objective. It stays as it is, wherever it comes to be
    /// played.
    bool is_kept = false;
    double frame_seconds = 0;  ///< Of a leg.
    Steering steering;
    Passage passage;

    [[nodiscard]] bool is_leg() const { return kind == Kind::leg; }
    [[nodiscard]] bool is_frozen() const { return hold >= Hold::path || is_kept; }
    /// Console commands run in every frame, so a bulk of one frame is how a script says "once".
    [[nodiscard]] bool is_resizable() const { return is_leg() && !is_frozen() && !(is_anchor && count == 1); }

    void move_end(std::uint64_t frames) {
        count = frames;
        is_measured = false;
        passage.exit.reset();
    }

    /// For a leg that begins sooner or later, and so has this many frames to the same end.
    void move_start(std::uint64_t frames) {
        count = frames;
        is_measured = is_measured && has_until;
    }

    [[nodiscard]] bool begins_like(const Entry& other) const {
        return kind == other.kind && source == other.source && is_anchor == other.is_anchor &&
               steering == other.steering;
    }

    [[nodiscard]] bool plays_like(const Entry& other) const {
        return begins_like(other) && is_measured == other.is_measured && (is_measured || count == other.count);
    }
};

using Sketch = std::vector<Entry>;

/// Sets each entry's `is_repeated`.
void mark_repeats(Sketch& sketch);

/// How many entries and optional controls there are to read. Of two sketches that do as well, the plainer wins.
std::size_t clutter_of(const Sketch& sketch);

/// A leg that goes on where `leg` leaves off, without its presses and commands.
Entry sequel_to(const Entry& leg);

/// Leaves `frames` in the leg at `index`, and the rest in a new one after it.
void split_leg(Sketch& sketch, std::size_t index, std::uint64_t frames);

/// Drops all that follows the first `frames` of the leg at `index`, but for comments and special lines.
void cut_sketch(Sketch& sketch, std::size_t index, std::uint64_t frames);

}  // namespace pmsim::search
