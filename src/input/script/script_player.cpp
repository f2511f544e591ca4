#include "input/script/script_player.hpp"

#include <algorithm>
#include <utility>

#include "core/transfer.hpp"
#include "input/planner/goldsrc_pilot.hpp"

namespace pmsim {
namespace {

constexpr int longest_msec = 255;

/// In the game a frame time of 0 or less follows the real clock.
double length_in_ms(double frametime) { return frametime > 0 ? 1000 * widen(narrow(frametime)) : 0; }

void snap_to_grid(View& view) { view.yaw = planner::snapped_yaw(view.yaw); }

std::shared_ptr<const Effects> unless_idle(Effects effects) {
    return changes_anything(effects) ? std::make_shared<const Effects>(std::move(effects)) : nullptr;
}

planner::Planner& planner_of(Controls& controls) {
    // NOLINTNEXTLINE(*-static-cast-downcast): checked once, as the run starts
    return static_cast<planner::GoldSrcPilot&>(controls.wake_pilot()).planner();
}

}  // namespace

ScriptPlayer::ScriptPlayer(std::shared_ptr<const ScriptPlan> plan, const Setup& setup, Controls& controls)
    : plan_(std::move(plan)) {
    orders_.version = plan_->script().header.hlstrafe_version.value_or(1);
    orders_.is_script = true;
    orders_.tactics.view.tolerance = 180;
    controls.wake_pilot();
    snap_to_grid(controls.view());
    const ConsoleEffects& on_load = plan_->prepared().on_load;
    set_up_client(on_load);
    due_carry_ms_ = on_load.carry_ms;
    due_ = unless_idle(
        {.cvars = cvars_loaded_over(setup, on_load), .origin = on_load.origin, .velocity = on_load.velocity});
}

std::unique_ptr<Input> ScriptPlayer::clone() const { return std::make_unique<ScriptPlayer>(*this); }

void ScriptPlayer::transfer(Transfer& state) {
    Tactics& tactics = orders_.tactics;
    state(plan_, next_line_, frames_, played_, length_ms_, due_carry_ms_, due_, schedule_);
    state(client_.pitch_up, client_.pitch_down, client_.scales_moves, client_.old_keys, client_.old_vertical,
          client_.is_first_frame);
    state(orders_.version, orders_.view_offset, tactics.key_choice, tactics.is_vectorial, tactics.view,
          tactics.lgagst_min_speed);
    if (state.is_restoring()) knows_bulk_ = false;
}

[[gnu::flatten]] bool ScriptPlayer::next(Controls& controls, Engine& engine, Frame& last, Command& command) {
    planner::Planner& planner = planner_of(controls);
    if (last.forced_view || last.carried_turn != 0) snap_to_grid(controls.view());
    if (played_ >= frames_ && !begin_next_bulk(planner)) return false;
    if (!knows_bulk_) recall_bulk();
    ++played_;

    command = {};
    time_frame(planner.wants_instant_frame(), controls.rounder(), command);
    orders_.last_view = controls.view();
    schedule_.advance(bulk_, orders_);
    goldsrc::GoldSrcEngine& game = planner::goldsrc_in(engine);
    const planner::Decision decision =
        due_ || has_commands_ ? plan_with_effects(planner, engine, command) : planner.plan(game, orders_, command.msec);
    client_.send_moves(decision, {bulk_.up, bulk_.down}, game.player().maxspeed, command);
    controls.view() = client_.send_view(decision, command);
    return true;
}

bool ScriptPlayer::continue_with(const InputPlan& plan, Controls& /*controls*/) {
    plan_ = std::dynamic_pointer_cast<const ScriptPlan>(plan.shared_from_this());
    if (next_line_ == 0) return true;
    const ScriptLine present = plan_->script().lines[next_line_ - 1];
    if (const auto* bulk = std::get_if<Bulk>(&present)) frames_ = bulk->frames;
    return true;
}

void ScriptPlayer::end_entry(Controls& /*controls*/) { frames_ = played_; }

std::uint32_t ScriptPlayer::add(ScriptLine line, Controls& controls) {
    planner::Planner& planner = planner_of(controls);
    frames_ = played_ = 0;
    // Special lines may follow the last bulk.
    begin_next_bulk(planner);
    obey(std::move(line), planner);
    return frames_;
}

[[gnu::noinline]] bool ScriptPlayer::begin_next_bulk(planner::Planner& planner) {
    const ScriptLines& lines = plan_->script().lines;
    while (played_ >= frames_ && next_line_ < lines.size()) obey(lines[next_line_++], planner);
    return played_ < frames_;
}

void ScriptPlayer::obey(ScriptLine line, planner::Planner& planner) {
    Tactics& tactics = orders_.tactics;
    if (auto* bulk = std::get_if<Bulk>(&line)) begin_bulk(std::move(*bulk), planner);
    if (const auto* buttons = std::get_if<ButtonsLine>(&line)) tactics.key_choice = buttons->choice;
    if (const auto* minimum = std::get_if<LgagstMinSpeedLine>(&line)) tactics.lgagst_min_speed = minimum->speed;
    if (const auto* method = std::get_if<StrafingLine>(&line)) tactics.is_vectorial = method->is_vectorial;
    if (const auto* rule = std::get_if<ViewRule>(&line)) tactics.view = *rule;
    if (const auto* change = std::get_if<ChangeLine>(&line)) schedule_.start(*change, orders_);
    if (auto* angles = std::get_if<OverrideLine>(&line)) schedule_.start(std::move(*angles));
}

void ScriptPlayer::begin_bulk(Bulk bulk, planner::Planner& planner) {
    frames_ = bulk.frames;
    played_ = 0;
    take_orders(std::move(bulk));
    planner.begin(orders_);
    set_up_client(console_);
    if (!client_.is_first_frame || console_.carry_ms) due_carry_ms_ = console_.carry_ms;
}

[[gnu::noinline]] void ScriptPlayer::recall_bulk() {
    take_orders(std::get<Bulk>(plan_->script().lines[next_line_ - 1]));
}

void ScriptPlayer::take_orders(Bulk bulk) {
    const auto held = [&](Button key) { return bulk.buttons.has(key) ? 1.0F : 0.0F; };
    orders_.tactics.strafe = bulk.strafe;
    orders_.tactics.actions = bulk.actions;
    orders_.keys = bulk.buttons;
    orders_.forward = held(Button::forward) - held(Button::back);
    orders_.side = held(Button::moveright) - held(Button::moveleft);
    orders_.holds_pitch = bulk.pitch.has_value();

    bulk_length_ms_ = length_in_ms(bulk.frametime);
    has_commands_ = !bulk.commands.empty();
    console_ = read_console(std::exchange(bulk.commands, {}));
    client_.fixed = console_.speeds;
    bulk_ = std::move(bulk);
    knows_bulk_ = true;
}

void ScriptPlayer::set_up_client(const ConsoleEffects& console) {
    client_.pitch_up = console.pitch_up.value_or(client_.pitch_up);
    client_.pitch_down = console.pitch_down.value_or(client_.pitch_down);
    if (console.speed_scaling) client_.scales_moves = *console.speed_scaling != 0;
}

void ScriptPlayer::time_frame(bool is_instant, MsecRounder& rounder, Command& command) {
    if (!is_instant) {
        length_ms_ = bulk_length_ms_;
    } else if (const std::optional<double> instant = plan_->prepared().instant_frametime) {
        length_ms_ = length_in_ms(*instant);
    }
    command.length_ms = length_ms_;
    if (due_carry_ms_) [[unlikely]] {
        rounder.set_carry(*std::exchange(due_carry_ms_, console_.carry_ms));
        command.msec = std::min(rounder.next(length_ms_), longest_msec);
    } else {
        command.msec = rounder.next(length_ms_);
    }
    // The planner ignores the carry, which is why authors write 0.010000001: as a float, 0.01 is just under 10 ms.
    orders_.msec = static_cast<int>(length_ms_);
}

/// A bulk's commands run after the planner, which so knows only of what was due before them.
[[gnu::noinline]] planner::Decision ScriptPlayer::plan_with_effects(planner::Planner& planner, Engine& engine,
                                                                    Command& command) {
    effects_ = due_ ? *due_ : Effects{};
    std::unique_ptr<Engine> preview;
    if (due_) {
        preview = engine.clone();
        preview->apply(effects_);
    }
    due_.reset();
    // Cvars last, so the bulk's first frame is enough to set them.
    if (played_ == 1) {
        due_ = unless_idle({.cvars = console_.next_frame});
        for (const auto& [name, value] : console_.at_once.entries()) effects_.cvars.set(name, value);
    }
    if (console_.origin) effects_.origin = console_.origin;
    if (console_.velocity) effects_.velocity = console_.velocity;
    if (changes_anything(effects_)) command.effects = &effects_;
    has_commands_ = console_.origin || console_.velocity;
    return planner.plan(planner::goldsrc_in(preview ? *preview : engine), orders_, command.msec);
}

}  // namespace pmsim
