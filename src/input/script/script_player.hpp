#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "input/controls.hpp"
#include "input/list_input.hpp"
#include "input/planner/client.hpp"
#include "input/planner/planner.hpp"
#include "input/script/prepared.hpp"
#include "input/script/view_schedule.hpp"

namespace pmsim {

/// Plays a script as Bunnymod XT does.
class ScriptPlayer final : public ListInput {
public:
    ScriptPlayer(std::shared_ptr<const ScriptPlan> plan, const Setup& setup, Controls& controls);

    [[nodiscard]] std::unique_ptr<Input> clone() const override;
    void transfer(Transfer& state) override;
    bool next(Controls& controls, Engine& engine, Frame& last, Command& command) override;

    [[nodiscard]] std::uint32_t line() const override { return plan_->line_number(next_line_ - 1); }
    [[nodiscard]] std::size_t entries_read() const override { return next_line_; }
    [[nodiscard]] std::uint64_t frames_into_entry() const override { return played_; }
    [[nodiscard]] bool continue_with(const InputPlan& plan, Controls& controls) override;
    void end_entry(Controls& controls) override;

    /// Takes a line as if the script ended with it here, and returns how many frames it has. It is for a run that
    /// stands at the script's last frame or in an added line. A snapshot does not keep the rest of an added bulk.
    std::uint32_t add(ScriptLine line, Controls& controls);

private:
    bool begin_next_bulk(planner::Planner& planner);
    void obey(ScriptLine line, planner::Planner& planner);
    void begin_bulk(Bulk bulk, planner::Planner& planner);
    void take_orders(Bulk bulk);
    void recall_bulk();
    void set_up_client(const ConsoleEffects& console);
    void time_frame(bool is_instant, MsecRounder& rounder, Command& command);
    planner::Decision plan_with_effects(planner::Planner& planner, Engine& engine, Command& command);

    std::shared_ptr<const ScriptPlan> plan_;
    std::uint32_t next_line_ = 0;
    std::uint32_t frames_ = 0;  ///< Of the present bulk.
    std::uint32_t played_ = 0;
    double length_ms_ = 0;  ///< Of the last frame.
    std::optional<double> due_carry_ms_;
    /// For the planner and the movement, as the next frame begins. Null if there are none.
    std::shared_ptr<const Effects> due_;
    planner::Client client_;
    ViewSchedule schedule_;
    planner::Orders orders_;

    // These, and the bulk's part of `orders_` and `client_`, follow from the present line. A snapshot leaves them out.
    bool knows_bulk_ = true;
    Bulk bulk_;  ///< Without its commands, which are in `console_`.
    double bulk_length_ms_ = 0;
    bool has_commands_ = false;
    ConsoleEffects console_;
    Effects effects_;  ///< What the last command points to.
};

}  // namespace pmsim
