#pragma once

#include <cstdint>
#include <optional>

#include "pmsim/core/cloned.hpp"
#include "pmsim/sim/scenario.hpp"

namespace pmsim {

/// The one simulation loop, and all that changes in it. A snapshot is a copy. A run does not refer to its `Scenario`.
class Run {
public:
    /// Stands at row 0.
    explicit Run(const Scenario& scenario);

    /// Plays the scenario's next command. False when there is none, or `stop` has held. Throws an `Error` that names
    /// the frame if the state stops being finite.
    bool advance(Recorder* recorder = nullptr);

    /// Plays a command of the caller's own.
    void play(const Command& command, Recorder* recorder = nullptr);

    [[nodiscard]] const Frame& frame() const { return frame_; }
    /// The command that `advance` last played.
    [[nodiscard]] const Command& command() const { return command_; }
    Engine& engine() { return *engine_; }
    Input& input() { return *input_; }

private:
    void advance_clock(double length_ms);

    Cloned<Engine> engine_;
    Cloned<Input> input_;
    std::optional<Evaluator> stop_;
    bool over_ = false;
    Frame frame_;
    Command command_;

    // Frames of one length are counted and multiplied, not added up, so that the time does not drift.
    double earlier_ms_ = 0;
    double length_ms_ = 0;
    double frames_of_length_ = 0;
};

/// Hands every row of a run to `sink`, row 0 first.
template <class Sink>
void simulate(const Scenario& scenario, Sink&& sink) {
    Run run(scenario);
    do {
        sink(run.frame());
    } while (run.advance());
}

}  // namespace pmsim
