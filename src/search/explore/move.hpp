#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "pmsim/input/segment.hpp"

#include "input/script/script.hpp"
#include "input/tactics.hpp"

namespace pmsim::search {

/// What the player does for a while. It is small, since a search keeps millions.
struct Move {
    enum class Manner : std::uint8_t {
        look,    ///< Holds the keys and looks along `yaw`, from which it turns by `yaw_step` before each frame.
        strafe,  ///< Toward `yaw`, for the most speed.
        swerve,  ///< Toward `yaw`, by the sharpest turn.
    };

    Manner manner = Manner::look;
    std::int8_t forward = 0;  ///< These three are -1, 0 or 1.
    std::int8_t right = 0;
    std::int8_t up = 0;
    std::optional<std::int8_t> pitch;
    bool has_instant_ducktap = false;
    Flags<AutoAction> actions;
    Buttons buttons;  ///< Less the direction keys.
    float yaw = 0;
    float yaw_step = 0;

    bool operator==(const Move&) const = default;
};

struct Leg {
    Move move;
    std::uint32_t frames = 0;
    bool is_sequel = false;  ///< It goes on with a move that is under way, and so does not set the view again.
};

/// `tactics` is filled in, and the segment points to it if it has any.
void write_segment(const Leg& leg, float full_move, const std::shared_ptr<Tactics>& tactics, Segment& segment);

/// Replaces `lines` with those that play the leg in a script.
void write_lines(const Leg& leg, double frametime, std::vector<ScriptLine>& lines);

/// The legs that led somewhere. Trails share their beginnings, so a copy is cheap.
class Trail {
public:
    /// A sequel lengthens the last leg.
    [[nodiscard]] Trail then(const Leg& leg) const;
    [[nodiscard]] std::vector<Leg> legs() const;

private:
    struct Link;
    std::shared_ptr<Link> last_;
};

}  // namespace pmsim::search
