#include "pmsim/sim/run.hpp"

#include <string>

#include "pmsim/core/error.hpp"

#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

/// Any value that is not finite makes the sum so. The square of the velocity covers the `speed` column.
bool is_finite(const Frame& frame) {
    const auto add = [](float sum, const Vec3& part) { return sum + part.x + part.y + part.z; };
    const float rest = dot(frame.velocity, frame.velocity) + frame.health + frame.view.yaw;
    return std::isfinite(add(add(add(rest, frame.origin), frame.base_velocity), frame.punch));
}

}  // namespace

Run::Run(const Scenario& scenario)
    : engine_(scenario.engine->start(scenario.setup)), input_(scenario.input->start(*scenario.engine, scenario.setup)) {
    engine_->describe_start(frame_);
    if (scenario.stop) stop_.emplace(*scenario.stop).observe(frame_);
}

bool Run::advance(Recorder* recorder) {
    over_ = over_ || !input_->next(*engine_, frame_, command_);
    if (over_) return false;
    play(command_, recorder);
    if (stop_) {
        stop_->observe(frame_);
        over_ = stop_->holds(frame_);
    }
    return true;
}

void Run::play(const Command& command, Recorder* recorder) {
    ++frame_.number;
    advance_clock(command.length_ms);
    frame_.forwardmove = command.forwardmove;
    frame_.sidemove = command.sidemove;
    frame_.upmove = command.upmove;
    frame_.buttons = command.buttons;
    frame_.events = command.events;
    frame_.forced_view.reset();
    if (command.effects != nullptr) {
        engine_->apply(*command.effects);
        if (command.effects->origin) frame_.events.add(Event::teleport);
    }
    engine_->step(command, frame_, recorder);
    if (!is_finite(frame_)) [[unlikely]] {
        throw Error("frame " + std::to_string(frame_.number) + ": the player's state is no longer finite");
    }
}

void Run::advance_clock(double length_ms) {
    if (length_ms != length_ms_) {
        earlier_ms_ += frames_of_length_ * length_ms_;
        length_ms_ = length_ms;
        frames_of_length_ = 0;
    }
    frames_of_length_ += 1;
    frame_.time = (earlier_ms_ + frames_of_length_ * length_ms_) / 1000;
}

}  // namespace pmsim
