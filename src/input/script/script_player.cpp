#include "input/script/script_player.hpp"

#include <algorithm>
#include <utility>

namespace pmsim {
namespace {

constexpr int longest_msec = 255;

/// In the game a frame time of 0 or less follows the real clock.
double length_in_ms(double frametime) { return frametime > 0 ? 1000 * widen(narrow(frametime)) : 0; }

}  // namespace

ScriptPlayer::ScriptPlayer(std::shared_ptr<const ScriptPlan> plan, const Setup& setup)
    : plan_(std::move(plan)), rounder_(setup.timing.rounding) {
    orders_.version = plan_->script().header.hlstrafe_version.value_or(1);
    orders_.is_script = true;
    orders_.tactics.view.tolerance = 180;
    set_view(setup.player.view);
    const ConsoleEffects& on_load = plan_->prepared().on_load;
    set_up_client(on_load);
    due_carry_ms_ = on_load.carry_ms;
    due_ = {.cvars = cvars_loaded_over(setup, on_load), .origin = on_load.origin, .velocity = on_load.velocity};
}

std::unique_ptr<Input> ScriptPlayer::clone() const { return std::make_unique<ScriptPlayer>(*this); }

bool ScriptPlayer::next(Engine& engine, Frame& last, Command& command) {
    if (last.forced_view) set_view(*last.forced_view);
    if (is_bulk_over() && !begin_next_bulk()) return false;
    ++played_;

    command = {};
    time_frame(command);
    schedule_.advance(bulk_, orders_);
    goldsrc::GoldSrcEngine& game = planner::goldsrc_in(engine);
    const planner::Decision decision =
        has_effects_ ? plan_with_effects(engine, command) : planner_.plan(game, orders_, command.msec);
    client_.send_moves(decision, {bulk_.up, bulk_.down}, game.player().maxspeed, command);
    orders_.last_view = client_.send_view(decision, command);
    return true;
}

bool ScriptPlayer::continue_with(const InputPlan& plan) {
    plan_ = std::dynamic_pointer_cast<const ScriptPlan>(plan.shared_from_this());
    if (next_line_ == 0) return true;
    const ScriptLine present = plan_->script().lines[next_line_ - 1];
    if (const auto* bulk = std::get_if<Bulk>(&present)) bulk_.frames = bulk->frames;
    return true;
}

bool ScriptPlayer::begin_next_bulk() {
    const ScriptLines& lines = plan_->script().lines;
    while (is_bulk_over() && next_line_ < lines.size()) obey(lines[next_line_++]);
    return !is_bulk_over();
}

void ScriptPlayer::obey(ScriptLine line) {
    Tactics& tactics = orders_.tactics;
    if (auto* bulk = std::get_if<Bulk>(&line)) begin_bulk(std::move(*bulk));
    if (const auto* buttons = std::get_if<ButtonsLine>(&line)) tactics.key_choice = buttons->choice;
    if (const auto* minimum = std::get_if<LgagstMinSpeedLine>(&line)) tactics.lgagst_min_speed = minimum->speed;
    if (const auto* method = std::get_if<StrafingLine>(&line)) tactics.is_vectorial = method->is_vectorial;
    if (const auto* rule = std::get_if<ViewRule>(&line)) tactics.view = *rule;
    if (const auto* change = std::get_if<ChangeLine>(&line)) schedule_.start(*change, orders_);
    if (auto* angles = std::get_if<OverrideLine>(&line)) schedule_.start(std::move(*angles));
}

void ScriptPlayer::begin_bulk(Bulk bulk) {
    played_ = 0;
    bulk_length_ms_ = length_in_ms(bulk.frametime);

    const auto held = [&](Button key) { return bulk.buttons.has(key) ? 1.0F : 0.0F; };
    orders_.tactics.strafe = bulk.strafe;
    orders_.tactics.actions = bulk.actions;
    orders_.keys = bulk.buttons;
    orders_.forward = held(Button::forward) - held(Button::back);
    orders_.side = held(Button::moveright) - held(Button::moveleft);
    orders_.holds_pitch = bulk.pitch.has_value();
    planner_.begin(orders_);

    has_effects_ = has_effects_ || !bulk.commands.empty();
    console_ = read_console(std::exchange(bulk.commands, {}));
    client_.fixed = console_.speeds;
    set_up_client(console_);
    if (!client_.is_first_frame || console_.carry_ms) due_carry_ms_ = console_.carry_ms;
    bulk_ = std::move(bulk);
}

void ScriptPlayer::set_view(const View& view) { orders_.last_view = {view.pitch, planner::snapped_yaw(view.yaw)}; }

void ScriptPlayer::set_up_client(const ConsoleEffects& console) {
    client_.pitch_up = console.pitch_up.value_or(client_.pitch_up);
    client_.pitch_down = console.pitch_down.value_or(client_.pitch_down);
    if (console.speed_scaling) client_.scales_moves = *console.speed_scaling != 0;
}

void ScriptPlayer::time_frame(Command& command) {
    if (!planner_.wants_instant_frame()) {
        length_ms_ = bulk_length_ms_;
    } else if (const std::optional<double> instant = plan_->prepared().instant_frametime) {
        length_ms_ = length_in_ms(*instant);
    }
    command.length_ms = length_ms_;
    command.msec = due_carry_ms_ ? round_with_new_carry() : rounder_.next(length_ms_);
    // The planner ignores the carry, which is why authors write 0.010000001: as a float, 0.01 is just under 10 ms.
    orders_.msec = static_cast<int>(length_ms_);
}

int ScriptPlayer::round_with_new_carry() {
    rounder_.set_carry(*std::exchange(due_carry_ms_, console_.carry_ms));
    return std::min(rounder_.next(length_ms_), longest_msec);
}

/// A bulk's commands run after the planner, which so knows only of what was due before them.
[[gnu::noinline]] planner::Decision ScriptPlayer::plan_with_effects(Engine& engine, Command& command) {
    effects_ = std::exchange(due_, {.cvars = std::exchange(console_.next_frame, {})});
    std::unique_ptr<Engine> preview;
    if (changes_anything(effects_)) {
        preview = engine.clone();
        preview->apply(effects_);
    }
    const Values at_once = std::exchange(console_.at_once, {});
    for (const auto& [name, value] : at_once.entries()) effects_.cvars.set(name, value);
    if (console_.origin) effects_.origin = console_.origin;
    if (console_.velocity) effects_.velocity = console_.velocity;
    if (changes_anything(effects_)) command.effects = &effects_;
    has_effects_ = changes_anything(due_) || console_.origin || console_.velocity;
    return planner_.plan(planner::goldsrc_in(preview ? *preview : engine), orders_, command.msec);
}

}  // namespace pmsim
