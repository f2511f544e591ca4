#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "pmsim/core/cloned.hpp"
#include "pmsim/input/segment.hpp"

#include "expr/lookback.hpp"
#include "input/frame_clock.hpp"
#include "input/planner/pilot.hpp"
#include "math/by_parts.hpp"

namespace pmsim {

/// Whether it is a press or a push, which gets a frame however few its `seconds` are.
bool must_act(const Segment& segment);

/// What carries over from one command to the next, whichever input makes them: the held view, the fraction of a
/// millisecond, the timeline and the pilot. They belong to the run, so a segment plays the same whether it stands in
/// the scenario or comes later.
class Controls {
public:
    enum class Progress : std::uint8_t { going, ended, timed_out };

    Controls(const EngineInfo& engine, const Setup& setup);
    [[nodiscard]] std::unique_ptr<Controls> clone() const { return std::make_unique<Controls>(*this); }
    void transfer(Transfer& state);

    /// Call it with each command that an input has made, and the row that it starts from.
    void note_sent(const Command& command, const Frame& last) {
        last_sent_.exists = true;
        last_sent_.buttons = command.buttons;
        last_sent_.view = {view_.pitch, view_.yaw};
        last_sent_.velocity = by_parts(last.velocity);
        if (command.effects != nullptr) [[unlikely]]
            note_effects(*command.effects);
    }

    /// Call it with each row.
    void see(const Frame& row) {
        if (row.forced_view) view_ = *row.forced_view;
        if (row.carried_turn != 0) view_.yaw += row.carried_turn;
        lookback_.observe(row);
        if (until_) until_->observe(row);
    }

    [[nodiscard]] View& view() { return view_; }
    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] MsecRounder& rounder() { return rounder_; }
    [[nodiscard]] const MsecRounder& rounder() const { return rounder_; }
    [[nodiscard]] double frame_length(const Segment& segment) const {
        return segment.msec ? segment.length_ms.value_or(*segment.msec) : default_length_ms_;
    }
    /// Whether a later command may depend on rows that have gone by.
    [[nodiscard]] bool watches_rows() const { return is_piloted_ || !lookback_.empty(); }
    /// For an engine that has one. From then on it sees every command that an input makes.
    planner::Pilot& wake_pilot() {
        if (!is_piloted_) make_pilot();
        return **pilot_;
    }

    /// Before row 0, names the functions over the run that an `until` may ask about later.
    void follow(const Lookback& lookback) { lookback_ = lookback; }
    [[nodiscard]] const Lookback& lookback() const { return lookback_; }
    [[nodiscard]] bool follows(const Lookback& lookback) const { return lookback_.covers(lookback); }

    /// For a segment that no scenario's reader has checked. Throws an `Error` if it cannot be played from here.
    void check(const Segment& segment) const;
    /// Cuts short any segment that is under way. False if this one has no frames, though it may have set the view.
    /// `last` is the row that it starts from.
    bool begin(const Segment& segment, const Frame& last);

    // These take the segment that was begun.
    /// `engine` is there to look ahead with, and is left as it was.
    void make_command(const Segment& segment, Engine& engine, Command& command);
    /// Once it is no longer going, the segment is closed.
    Progress progress(const Segment& segment, const Frame& last);
    /// Takes up a change to its length or its `until`.
    void remeasure(const Segment& segment);

private:
    /// The segment under way.
    struct Stint {
        Timeline timeline_before;
        double length_ms = 0;
        std::uint64_t frames = 0;
        std::uint64_t played = 0;  ///< Not counting the 0 ms frames of a `seconds` segment.
        int instant_frames_in_a_row = 0;
        bool is_open = false;
        bool is_fresh = true;
    };

    void make_pilot();
    [[nodiscard]] const Effects* first_effects(const Segment& segment) const;
    void note_effects(const Effects& effects);
    void measure(const Segment& segment);
    bool is_met(const Expression& until, const Frame& last);
    void close(bool is_cut_short);
    void time_frame(const Segment& segment, Command& command);
    void steer(const Segment& segment, Engine& engine, Command& command);

    const EngineInfo* engine_;
    double default_length_ms_;
    MsecRounder rounder_;
    Timeline timeline_;
    View view_;
    float roll_ = 0;
    planner::LastSent last_sent_;
    Stint stint_;
    Lookback lookback_;
    std::shared_ptr<const Effects> worked_out_;  ///< For the first frame of a segment that has formulas.
    bool is_piloted_ = false;
    std::optional<Cloned<planner::Pilot>> pilot_;  ///< It outlasts `is_piloted_`, so that restoring allocates nothing.
    std::optional<Evaluator> until_;               ///< Made from `lookback_` when it is first asked.
};

}  // namespace pmsim
