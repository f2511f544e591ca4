#pragma once

#include <memory>
#include <span>

#include "pmsim/engines/engine.hpp"

#include "math/lane_row.hpp"

namespace pmsim {

/// The part of a `Command` that a plain frame reads. `N` is a float, or a `LaneRow` of them.
template <class N>
struct SquadCommand {
    N forwardmove{};
    N sidemove{};
    N upmove{};
    N pitch{};
    N yaw{};
    N msec{};
    N keys{};  ///< The bits of jump, duck and use, as a number.
};

inline constexpr int duck_key = Buttons{Button::duck}.bits();

inline float keys_of(Buttons buttons) {
    static_assert(Buttons{Button::jump}.bits() == 1);
    return static_cast<float>(
        static_cast<int>(buttons.bits() & Buttons{Button::jump, Button::duck, Button::use}.bits()));
}

inline SquadCommand<float> squad_command(const Command& command) {
    return {command.forwardmove,     command.sidemove, command.upmove,
            command.view.pitch,      command.view.yaw, static_cast<float>(command.msec),
            keys_of(command.buttons)};
}

/// Moves several players at once, one in each lane, through the plain frames in which they touch nothing new. While a
/// player is in the squad, that player's own `Engine` is out of date.
class Squad {
public:
    virtual ~Squad() = default;
    [[nodiscard]] virtual std::unique_ptr<Squad> clone() const = 0;

    /// False unless the player's next frame is likely to be plain.
    virtual bool take_in(std::size_t lane, const Engine& player) = 0;
    /// Brings the engine up to date.
    virtual void hand_back(std::size_t lane, Engine& player) const = 0;

    /// Returns those of `tried` whose frame was plain. The others are left as they were.
    virtual LaneSet step(const SquadCommand<LaneRow>& commands, LaneSet tried) = 0;
    /// As `Engine::step` does, for some of those who have just moved. `rows` has a place for each lane.
    virtual void describe(LaneSet lanes, std::span<Frame* const> rows) const = 0;

    [[nodiscard]] virtual const Vector3<LaneRow>& origins() const = 0;
    [[nodiscard]] virtual const Vector3<LaneRow>& velocities() const = 0;
};

}  // namespace pmsim
