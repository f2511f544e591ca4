#pragma once

#include <memory>
#include <optional>

#include "input/planner/pilot.hpp"
#include "input/planner/planner.hpp"

namespace pmsim::planner {

/// Plans a segment as a bulk of the latest version.
class GoldSrcPilot final : public Pilot {
public:
    explicit GoldSrcPilot(const LastSent& last)
        : planner_({.old_keys = last.buttons, .last_velocity = last.velocity}) {}

    [[nodiscard]] std::unique_ptr<Pilot> clone() const override { return std::make_unique<GoldSrcPilot>(*this); }
    void transfer(Transfer& state) override;

    void begin(const Segment& segment) override;
    [[nodiscard]] bool wants_instant_frame() const override { return planner_.wants_instant_frame(); }
    void steer(const Segment& segment, const LastSent& last, Engine& engine, Command& command, View& view) override;

    /// A script gives it orders of its own.
    Planner& planner() { return planner_; }

private:
    Planner planner_;
    std::optional<Orders> orders_;  ///< Made from the segment, and so no part of a snapshot.
};

}  // namespace pmsim::planner
