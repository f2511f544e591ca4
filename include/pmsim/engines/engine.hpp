#pragma once

#include <cstdint>
#include <memory>

#include "pmsim/core/command.hpp"
#include "pmsim/core/frame.hpp"
#include "pmsim/core/recorder.hpp"

namespace pmsim {

class Squad;
class Transfer;

struct Sweep {
    float fraction = 1;
    Vec3 end;
    Vec3 normal;
    bool started_solid = false;
};

/// What to start loading, some time before a step. Each stage reads only what the one before it asked for.
enum class Warming : std::uint8_t { handles, state, lists };

/// One player under one family's rules, in one world. The loop, the inputs and the analyses know engines only by this.
class Engine {
public:
    virtual ~Engine() = default;
    [[nodiscard]] virtual std::unique_ptr<Engine> clone() const = 0;
    /// Saves or restores all that an answer depends on and none of the caches, and with it what `row` shows of the
    /// player.
    virtual void transfer(Transfer& state, Frame& row) = 0;

    /// Writes row 0.
    virtual void describe_start(Frame& frame) const = 0;

    virtual void apply(const Effects& effects) = 0;

    /// Plays one command. `frame` arrives as the last row, with the new number, time, moves and buttons and the
    /// command's events; the engine brings the rest up to date. `recorder` may be null.
    virtual void step(const Command& command, Frame& frame, Recorder* recorder) = 0;

    /// The player's present box, measured from the origin.
    [[nodiscard]] virtual Box body() const = 0;
    /// The gravity that would act on the player now in free fall; zero when flying.
    [[nodiscard]] virtual Vec3 gravity() const = 0;

    /// The upward part of the normal of the steepest floor that can be stood on.
    [[nodiscard]] virtual float least_floor_rise() const { return 0.7F; }

    /// These ask the world by this engine's own collision rule. `box` is one that `body` gave, or zero for a point.
    virtual Sweep sweep(const Box& box, const Vec3& from, const Vec3& to) = 0;
    virtual bool is_blocked(const Box& box, const Vec3& origin) = 0;
    /// Puts a live map's solids where some row had them. It is for an engine that is only asked, and never stepped.
    virtual void arrange(const EntityPoses& /*entities*/) {}

    /// An empty one, for players of this one's `EngineInfo`. Null if this player could never join one.
    [[nodiscard]] virtual std::unique_ptr<Squad> make_squad() const;

    /// For a caller who steps more players in turn than the processor's cache holds.
    virtual void warm(Warming /*stage*/, const Frame& /*last*/) const {}
};

}  // namespace pmsim
