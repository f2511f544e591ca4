#include "scenario/writers/run_as_script.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"
#include "pmsim/sim/run.hpp"

#include "input/planner/orders.hpp"
#include "input/script/console.hpp"
#include "input/script/console_text.hpp"
#include "input/script/decimal.hpp"
#include "input/script/retiming.hpp"
#include "math/arithmetic.hpp"
#include "world/world.hpp"

namespace pmsim {
namespace {

void add_command(std::string& commands, std::string_view name, const std::string& arguments) {
    commands += fmt::format("{}{} {}", commands.empty() ? "" : ";", name, arguments);
}

std::string console_vector(const Vec3& vector) {
    return fmt::format("{} {} {}", console_decimal(vector.x), console_decimal(vector.y), console_decimal(vector.z));
}

/// Turns commands into bulks, a frame at a time. It sets each key's speed, which gives any move that is a whole number.
class BulkMaker {
public:
    explicit BulkMaker(bool keeps_frame_lengths) : keeps_frame_lengths_(keeps_frame_lengths) {}

    /// `velocity` is the player's before the command.
    Bulk make(const Command& command, const Vec3& velocity) {
        Bulk bulk{.yaw = command.view.yaw, .pitch = narrow(std::remainder(widen(command.view.pitch), 360))};
        for (const Button button : {Button::jump, Button::duck, Button::use, Button::attack})
            bulk.buttons.set(button, command.buttons.has(button));
        press_forward_and_back(command, bulk);
        press_sides(command, bulk);
        bulk.up = std::round(command.upmove) > 0;
        bulk.down = std::round(command.upmove) < 0;
        if (bulk.up || bulk.down)
            set_speed("cl_upspeed", std::abs(command.upmove), bulk.up ? last_.up : last_.down, bulk);
        time(command, bulk);
        if (const Effects* effects = command.effects) {
            if (effects->origin) add_command(bulk.commands, "bxt_ch_set_pos", console_vector(*effects->origin));
            if (effects->velocity || effects->boost) {
                add_command(bulk.commands, "bxt_ch_set_vel",
                            console_vector(effects->velocity.value_or(velocity) + effects->boost.value_or(Vec3{})));
            }
        }
        is_first_ = false;
        return last_ = bulk;
    }

private:
    /// A key has only a part of its strength in the frame that it goes down.
    void set_speed(std::string_view name, float move, bool was_down, Bulk& bulk) const {
        const float whole = std::round(move) + 0.0F;
        // The client cuts a move toward zero, so a quotient that is not exact is put half a unit beyond it.
        const float fresh = is_first_ ? std::round((whole + std::copysign(0.5F, whole)) / 0.75F * 10) / 10 : whole * 2;
        add_command(bulk.commands, name, console_decimal(was_down ? whole : fresh));
    }

    void press_forward_and_back(const Command& command, Bulk& bulk) const {
        const float move = std::round(command.forwardmove);
        const bool has_key = command.buttons.has(Button::forward) || command.buttons.has(Button::back);
        const bool forward = has_key ? command.buttons.has(Button::forward) : move > 0;
        const bool back = has_key ? command.buttons.has(Button::back) : move < 0;
        bulk.buttons.set(Button::forward, forward);
        bulk.buttons.set(Button::back, back);
        if (forward) set_speed("cl_forwardspeed", move, last_.buttons.has(Button::forward), bulk);
        if (back) set_speed("cl_backspeed", forward ? 0 : -move, last_.buttons.has(Button::back), bulk);
    }

    /// The two share one speed, so both can be held only where they cancel.
    void press_sides(const Command& command, Bulk& bulk) const {
        const float move = std::round(command.sidemove);
        bool left = command.buttons.has(Button::moveleft);
        bool right = command.buttons.has(Button::moveright);
        if (left == right && move != 0) std::tie(left, right) = std::pair(move < 0, move > 0);
        bulk.buttons.set(Button::moveleft, left);
        bulk.buttons.set(Button::moveright, right);
        if (left || right)
            set_speed("cl_sidespeed", right ? move : -move,
                      last_.buttons.has(right ? Button::moveright : Button::moveleft), bulk);
    }

    void time(const Command& command, Bulk& bulk) {
        constexpr double instant = 1e-10;
        const double wanted_ms = keeps_frame_lengths_ ? command.length_ms : command.msec;
        bulk.frametime = wanted_ms > 0 ? script_frametime(wanted_ms) : instant;
        const double length_ms = 1000 * widen(narrow(bulk.frametime));
        if (static_cast<int>(carry_ms_ + length_ms + 1e-9) != command.msec) {
            const double remainder = std::round((command.msec + 0.5 - length_ms) * 1000) / 1e6;
            carry_ms_ = 1000 * std::max(remainder, -0.000999);
            add_command(bulk.commands, "_bxt_set_frametime_remainder", console_decimal(std::max(remainder, -0.000999)));
        }
        carry_ms_ += length_ms - command.msec;
    }

    bool keeps_frame_lengths_;
    bool is_first_ = true;
    double carry_ms_ = 0;
    Bulk last_;
};

/// Joins frames that are alike. It holds the last one back, since the game takes up most cvars a frame late.
class BulkJoiner {
public:
    explicit BulkJoiner(Script& script) : script_(script) {}

    void add(Bulk bulk, const Values& cvars) {
        const ConsoleEffects timing = read_console(with_cvars("", cvars));
        if (!timing.at_once.entries().empty()) bulk.commands = with_cvars(bulk.commands, timing.at_once);
        if (!timing.next_frame.entries().empty() && held_)
            held_->commands = with_cvars(held_->commands, timing.next_frame);
        if (!timing.next_frame.entries().empty() && !held_)
            script_.header.load_command = with_cvars(*script_.header.load_command, timing.next_frame);
        pass_on_held();
        held_ = std::move(bulk);
    }

    void finish() {
        pass_on_held();
        close();
    }

private:
    void pass_on_held() {
        if (!held_) return;
        if (open_) held_->frames = open_->frames;
        if (open_ && *held_ == *open_) {
            ++open_->frames;
            return;
        }
        close();
        open_ = *held_;
        open_->frames = 1;
    }

    void close() {
        constexpr std::size_t longest_without_commands = 80;
        if (!open_) return;
        if (size_ += longest_without_commands + open_->commands.size(); size_ > limits::file_bytes)
            throw Error(fmt::format("the script is past the limit of {} MiB", limits::file_bytes >> 20));
        script_.lines.push_back(*open_);
    }

    Script& script_;
    std::optional<Bulk> open_;
    std::optional<Bulk> held_;
    std::size_t size_ = 0;
};

}  // namespace

Script run_as_script(const Scenario& scenario) {
    if (planning_in(*scenario.engine) != Planning::full)
        throw Error(fmt::format("scripts are for the GoldSrc engines, not {}", scenario.engine->name));
    std::string at_load = "bxt_speed_scaling 0;cl_pitchup 180;cl_pitchdown 180";
    if (const auto* plan = dynamic_cast<const ScriptPlan*>(scenario.input.get())) {
        if (const std::string map = map_loaded_by(plan->script()); !map.empty()) add_command(at_load, "map", map);
    }
    const ScriptHeader header{.hlstrafe_version = planner::latest_version, .load_command = at_load};
    Script script{with_cvars_of(scenario.setup, *scenario.engine, header)};
    // A live map moves by a frame's true length.
    BulkMaker maker(scenario.setup.world->entities != nullptr);
    BulkJoiner joiner(script);
    Run run(scenario);
    for (Vec3 velocity = run.frame().velocity; run.advance(); velocity = run.frame().velocity) {
        const Command& command = run.command();
        joiner.add(maker.make(command, velocity), command.effects != nullptr ? command.effects->cvars : Values());
    }
    joiner.finish();
    return script;
}

std::optional<Parting> parting_of(const Scenario& scenario, Script script) {
    Scenario scripted = scenario;
    scripted.input = std::make_shared<const ScriptPlan>(std::move(script));
    scripted.stop.reset();
    scripted.setup.overridden_cvars.clear();
    Run ours(scenario);
    Run theirs(scripted);
    std::optional<Parting> parting;
    while (ours.advance()) {
        theirs.advance();
        const double gap = length(widen(ours.frame().origin) - widen(theirs.frame().origin));
        if (!parting && gap > 0) parting = Parting{ours.frame().number};
        if (parting) *parting = {parting->first_frame, std::max(parting->largest, gap), gap};
    }
    return parting;
}

}  // namespace pmsim
