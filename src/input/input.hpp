#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "pmsim/core/command.hpp"
#include "pmsim/core/frame.hpp"
#include "pmsim/engines/engine_info.hpp"

namespace pmsim {

class Controls;

/// A source of commands, and its place in them.
class Input {
public:
    virtual ~Input() = default;
    [[nodiscard]] virtual std::unique_ptr<Input> clone() const = 0;
    virtual void transfer(Transfer& state) = 0;

    /// Fills in the next command, or returns false at the end. `last` is the row just finished; an input may write its
    /// own columns of the next row into it. `engine` is there to look ahead with, and must be left as it was.
    virtual bool next(Controls& controls, Engine& engine, Frame& last, Command& command) = 0;
    /// For `Details::line`: where the last command was written.
    [[nodiscard]] virtual std::uint32_t line() const { return 0; }
    /// No more will be asked of it. An entry that `last` has just completed ends as it would have.
    virtual void leave_off(Controls& /*controls*/, Frame& /*last*/) {}
};

/// What a scenario plays: segments, a script or key events. It never changes, so runs share it.
class InputPlan : public std::enable_shared_from_this<InputPlan> {
public:
    virtual ~InputPlan() = default;

    /// Readies a new run's controls too. Throws an `Error` if it cannot be played with this setup, or would pass the
    /// limit on frames.
    [[nodiscard]] virtual std::unique_ptr<Input> start(const EngineInfo& engine, const Setup& setup,
                                                       Controls& controls) const = 0;

    /// Whether it is short, and its commands follow from the rows alone, with no look at the engine.
    [[nodiscard]] virtual bool suits_convoy() const { return false; }

    /// Whether its commands are the same whatever the player does, unless a teleport sets the view.
    [[nodiscard]] virtual bool ignores_rows() const { return false; }

    /// Where an entry that `Timeouts` names was written, such as "usercmds.2".
    [[nodiscard]] virtual std::string place_of(std::size_t /*entry*/) const { return {}; }
};

}  // namespace pmsim
