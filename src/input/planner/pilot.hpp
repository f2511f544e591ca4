#pragma once

#include <memory>

#include "pmsim/input/segment.hpp"

#include "input/tactics.hpp"

namespace pmsim::planner {

/// The last command that a run's input made.
struct LastSent {
    bool exists = false;
    Buttons buttons;
    View view;      ///< As it was held afterwards.
    Vec3 velocity;  ///< The player's, as its move began.
};

/// Carries out the tactics of segments in one family of engines. Once made it sees the unplanned ones too.
class Pilot {
public:
    virtual ~Pilot() = default;
    [[nodiscard]] virtual std::unique_ptr<Pilot> clone() const = 0;
    virtual void transfer(Transfer& state) = 0;

    virtual void begin(const Segment& segment) = 0;
    /// Whether the next frame should take no time.
    [[nodiscard]] virtual bool wants_instant_frame() const { return false; }
    /// `command` arrives as the segment alone would send it. `view` is the one held from frame to frame.
    virtual void steer(const Segment& segment, const LastSent& last, Engine& engine, Command& command, View& view) = 0;
};

/// One that is as if it had watched the frames so far, none of them planned. Null for an engine that has no pilot.
std::unique_ptr<Pilot> make_pilot(const EngineInfo& engine, const LastSent& last);

std::unique_ptr<Pilot> make_source_pilot();

}  // namespace pmsim::planner
