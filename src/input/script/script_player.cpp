#include "input/script/script_player.hpp"

#include <utility>

namespace pmsim {
namespace {

/// In the game a frame time of 0 or less follows the real clock.
double length_in_ms(double frametime) { return frametime > 0 ? 1000 * widen(narrow(frametime)) : 0; }

void add_values(Values& all, const Values& more) {
    for (const auto& [name, value] : more.entries()) all.set(name, value);
}

}  // namespace

ScriptPlayer::ScriptPlayer(std::shared_ptr<const ScriptPlan> plan, const Setup& setup)
    : plan_(std::move(plan)), rounder_(setup.timing.rounding) {
    orders_.version = plan_->script().header.hlstrafe_version.value_or(1);
    orders_.is_script = true;
    orders_.tactics.view.tolerance = 180;
    set_view(setup.player.view);
    const ConsoleEffects& on_load = plan_->prepared().on_load;
    set_up_client(on_load);
    add_values(due_cvars_, on_load.at_once);
    add_values(due_cvars_, on_load.next_frame);
}

std::unique_ptr<Input> ScriptPlayer::clone() const { return std::make_unique<ScriptPlayer>(*this); }

bool ScriptPlayer::next(Engine& engine, Frame& last, Command& command) {
    if (last.forced_view) set_view(*last.forced_view);
    if (is_bulk_over() && !begin_next_bulk()) return false;
    ++played_;

    command = {};
    time_frame(command);
    schedule_.advance(plan_->script(), *bulk_, orders_);
    goldsrc::Mover& mover = planner::mover_of(engine);
    const bool changes_cvars = console_ != nullptr || !due_cvars_.entries().empty();
    const planner::Decision decision =
        changes_cvars ? plan_with_new_cvars(engine, command) : planner_.plan(mover, orders_, command.msec);
    client_.send_moves(decision, {bulk_->up, bulk_->down}, mover.player().maxspeed, command);
    orders_.last_view = client_.send_view(decision, command);
    return true;
}

bool ScriptPlayer::continue_with(const InputPlan& plan) {
    plan_ = std::dynamic_pointer_cast<const ScriptPlan>(plan.shared_from_this());
    if (bulk_ != nullptr) bulk_ = &std::get<Bulk>(plan_->script().lines.at(next_line_ - 1));
    return true;
}

bool ScriptPlayer::begin_next_bulk() {
    const std::vector<ScriptLine>& lines = plan_->script().lines;
    bulk_ = nullptr;
    for (; next_line_ < lines.size() && bulk_ == nullptr; ++next_line_) obey(lines[next_line_]);
    return bulk_ != nullptr;
}

void ScriptPlayer::obey(const ScriptLine& line) {
    Tactics& tactics = orders_.tactics;
    if (const auto* bulk = std::get_if<Bulk>(&line)) begin_bulk(*bulk);
    if (const auto* buttons = std::get_if<ButtonsLine>(&line)) tactics.key_choice = buttons->choice;
    if (const auto* minimum = std::get_if<LgagstMinSpeedLine>(&line)) tactics.lgagst_min_speed = minimum->speed;
    if (const auto* method = std::get_if<StrafingLine>(&line)) tactics.is_vectorial = method->is_vectorial;
    if (const auto* rule = std::get_if<ViewRule>(&line)) tactics.view = *rule;
    if (const auto* change = std::get_if<ChangeLine>(&line)) schedule_.start(*change, orders_);
    if (const auto* angles = std::get_if<OverrideLine>(&line)) schedule_.start(*angles, next_line_);
}

void ScriptPlayer::begin_bulk(const Bulk& bulk) {
    bulk_ = &bulk;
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

    const auto& consoles = plan_->prepared().console;
    const auto found = consoles.find(next_line_);
    console_ = found != consoles.end() ? &found->second : nullptr;
    client_.fixed = console_ != nullptr ? console_->speeds : planner::FixedSpeeds{};
    clears_carry_ = console_ != nullptr && console_->clears_carry;
    if (console_ != nullptr) set_up_client(*console_);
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
    if (clears_carry_) rounder_.clear_carry();
    command.length_ms = length_ms_;
    command.msec = rounder_.next(length_ms_);
    // The planner ignores the carry, which is why authors write 0.010000001: as a float, 0.01 is just under 10 ms.
    orders_.msec = static_cast<int>(length_ms_);
}

planner::Decision ScriptPlayer::plan_with_new_cvars(const Engine& engine, Command& command) {
    effects_.cvars = std::exchange(due_cvars_, {});
    const std::unique_ptr<Engine> preview = engine.clone();
    preview->apply(effects_);
    if (const ConsoleEffects* console = std::exchange(console_, nullptr)) {
        add_values(effects_.cvars, console->at_once);
        due_cvars_ = console->next_frame;
    }
    if (!effects_.cvars.entries().empty()) command.effects = &effects_;
    return planner_.plan(planner::mover_of(*preview), orders_, command.msec);
}

}  // namespace pmsim
