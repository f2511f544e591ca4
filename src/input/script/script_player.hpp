#pragma once

#include "input/frame_clock.hpp"
#include "input/list_input.hpp"
#include "input/planner/client.hpp"
#include "input/planner/planner.hpp"
#include "input/script/prepared.hpp"
#include "input/script/view_schedule.hpp"

namespace pmsim {

/// Plays a script as Bunnymod XT does.
class ScriptPlayer final : public ListInput {
public:
    ScriptPlayer(std::shared_ptr<const ScriptPlan> plan, const Setup& setup);

    [[nodiscard]] std::unique_ptr<Input> clone() const override;
    bool next(Engine& engine, Frame& last, Command& command) override;

    [[nodiscard]] std::size_t entries_read() const override { return next_line_; }
    [[nodiscard]] std::uint64_t frames_into_entry() const override { return played_; }
    [[nodiscard]] bool is_between_entries(const Frame& /*last*/) const override { return is_bulk_over(); }
    [[nodiscard]] bool continue_with(const InputPlan& plan) override;

private:
    [[nodiscard]] bool is_bulk_over() const { return played_ >= bulk_.frames; }
    bool begin_next_bulk();
    void begin_bulk(Bulk bulk);
    void obey(ScriptLine line);
    void set_view(const View& view);
    void set_up_client(const ConsoleEffects& console);
    void time_frame(Command& command);
    int round_with_new_carry();
    planner::Decision plan_with_effects(Engine& engine, Command& command);

    std::shared_ptr<const ScriptPlan> plan_;
    MsecRounder rounder_;
    std::optional<double> due_carry_ms_;
    planner::Planner planner_;
    planner::Orders orders_;
    planner::Client client_;
    ViewSchedule schedule_;

    std::size_t next_line_ = 0;
    Bulk bulk_{.frames = 0};  ///< Without its commands, which are in `console_`.
    std::uint64_t played_ = 0;
    double bulk_length_ms_ = 0;
    double length_ms_ = 0;  ///< Of the last frame.

    ConsoleEffects console_;  ///< Its cvars are taken out as they are set.
    Effects due_;             ///< For the planner and the movement, as the next frame begins.
    bool has_effects_ = true;
    Effects effects_;
};

}  // namespace pmsim
