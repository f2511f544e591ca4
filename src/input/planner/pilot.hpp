#pragma once

#include <memory>

#include "input/segments.hpp"

namespace pmsim::planner {

/// Carries out the tactics of segments in one family of engines. It sees every frame of a run, planned or not.
class Pilot {
public:
    virtual ~Pilot() = default;
    [[nodiscard]] virtual std::unique_ptr<Pilot> clone() const = 0;

    virtual void begin(const Segment& segment) = 0;

    /// Whether the next frame should take no time.
    [[nodiscard]] virtual bool wants_instant_frame() const { return false; }

    /// `command` arrives as the segment alone would send it. `view` is the one held from frame to frame.
    virtual void steer(Engine& engine, Command& command, View& view) = 0;
};

/// Null for an engine that has no planning.
std::unique_ptr<Pilot> make_pilot(const EngineInfo& engine);

std::unique_ptr<Pilot> make_goldsrc_pilot();
std::unique_ptr<Pilot> make_source_pilot();

}  // namespace pmsim::planner
