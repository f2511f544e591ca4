#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>

#include "pmsim/core/cloned.hpp"
#include "pmsim/input/segment.hpp"
#include "pmsim/sim/scenario.hpp"
#include "pmsim/sim/snapshot.hpp"

namespace pmsim {

class Controls;
class Input;

/// The `time` column. Frames of one length are counted and multiplied, not added up, so that the time does not drift.
struct RunClock {
    double earlier_ms = 0;
    double length_ms = 0;
    double frames_of_length = 0;

    /// Returns the time in seconds.
    double advance(double frame_ms, double frames = 1);
};

/// The one simulation loop, and all that changes in it. A copy goes on as the original would, and so serves as a
/// snapshot, though a heavier one than `Snapshot`. A run does not refer to its `Scenario`.
class Run {
public:
    using RowSink = std::function<void(const Frame&)>;

    /// Stands at row 0.
    explicit Run(const Scenario& scenario);
    Run(const Run&);
    Run(Run&&) noexcept;
    Run& operator=(const Run&);
    Run& operator=(Run&&) noexcept;
    ~Run();

    /// Plays the scenario's next command. False when there is none, or `stop` has held. Throws an `Error` that names
    /// the frame if the state stops being finite.
    bool advance(Recorder* recorder = nullptr);

    /// Plays a command of the caller's own. Its view is not held for later segments, though a teleport's is.
    void play(const Command& command, Recorder* recorder = nullptr);

    /// Plays a whole segment as if the scenario's input ended with it here, and so drops whatever is left of that.
    /// Throws an `Error`, and changes nothing, for one that cannot be played. It is a template only so that a list in
    /// braces is a `Command`.
    template <std::same_as<Segment> Given>
    void play(const Given& segment, const RowSink& sink = {}) {
        play_segment(segment, sink);
    }

    /// What the optional column `line` shows for the segments that `play` is given from now on.
    void set_line(std::uint32_t line) { given_line_ = line; }
    /// From the next row on, `Frame::details` is filled in.
    void keep_details();

    /// It changes nothing but the time that the next frame takes.
    void warm(Warming stage) const;

    /// Reuses the snapshot's memory.
    void save(Snapshot& snapshot) const;
    /// Throws an `Error`, and changes nothing, if the snapshot is empty or does not fit this scenario.
    void restore(const Snapshot& snapshot);

    [[nodiscard]] const Frame& frame() const { return frame_; }
    /// Whether `stop` has held or the level has changed, so that no segment plays a frame.
    [[nodiscard]] bool has_stopped() const { return has_stopped_; }
    /// The command that `advance` has just played. Any other call may replace it.
    [[nodiscard]] const Command& command() const { return command_; }
    Engine& engine() { return *engine_; }
    Input& input() { return *input_; }
    Controls& controls() { return *controls_; }

private:
    friend class Convoy;
    friend class Troop;

    void play_segment(const Segment& segment, const RowSink& sink);
    void step_in_detail(const Command& command, Recorder* recorder);
    bool make_command();
    void begin_row(const Command& command);
    void end_row();
    void check_stop();
    void play_made_command(Recorder* recorder);
    void transfer(Transfer& state);

    Cloned<Engine> engine_;
    Cloned<Controls> controls_;
    Cloned<Input> input_;
    Snapshot::Kind kind_;
    std::optional<Evaluator> stop_;
    bool is_input_over_ = false;
    bool has_stopped_ = false;
    std::uint32_t given_line_ = 0;
    RunClock clock_;
    Frame frame_;
    Command command_;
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
