#pragma once

#include "engines/goldsrc/engine.hpp"
#include "input/planner/actions.hpp"
#include "input/planner/stale_player.hpp"

namespace pmsim::planner {

/// For an engine whose pilot is `PilotKind::goldsrc`.
inline goldsrc::GoldSrcEngine& goldsrc_in(Engine& engine) {
    // NOLINTNEXTLINE(*-static-cast-downcast): checked once, as the run starts
    return static_cast<goldsrc::GoldSrcEngine&>(engine);
}

/// Works out each frame's keys and view for the GoldSrc engines, as Bunnymod XT's library hlstrafe does.
class Planner {
public:
    explicit Planner(const Memory& memory) : memory_(memory) {}

    /// Before the first frame of a bulk or segment.
    void begin(const Orders& orders);

    /// `sent_msec` is the length that the command will really have. The player is left as it was.
    Decision plan(goldsrc::GoldSrcEngine& game, const Orders& orders, int sent_msec);

    /// Takes note of a frame that needs no planning.
    void watch(const goldsrc::GoldSrcEngine& game, const Command& command);

    /// Whether the next frame should take no time, so that a ducktap loses nothing to friction.
    [[nodiscard]] bool wants_instant_frame() const { return wants_instant_frame_; }

private:
    /// The ducking asked for in the 0 ms frames that the server has not run yet.
    struct DuckNote {
        bool stood = false;
        bool pressed = false;
    };

    struct OffsetRule {
        YawOffset offset;
        Strafe::Dir dir = Strafe::Dir::left;

        bool operator==(const OffsetRule&) const = default;
    };

    void advance_yaw_offset(const Strafe& strafe);
    void prepare_ghost(Draft& draft) const;
    void duck_and_note(Draft& draft);
    void look_at_point(Draft& draft, View& view);
    void decide(Draft& draft, Decision& decision);
    void end_frame(const goldsrc::Player& player, Buttons keys, int sent_msec);

    Memory memory_;
    Habits habits_;
    Allowances allowances_;
    std::optional<OffsetRule> last_offset_rule_;
    bool wants_instant_frame_ = false;

    /// A 0 ms command reaches the server with the next longer one, and until then the planner sees the player so.
    std::optional<StalePlayer> stale_player_;
    DuckNote note_;
};

}  // namespace pmsim::planner
