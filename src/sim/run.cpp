#include "pmsim/sim/run.hpp"

#include <string>

#include "pmsim/core/error.hpp"

#include "core/prefetch.hpp"
#include "input/controls.hpp"
#include "input/input.hpp"
#include "math/arithmetic.hpp"
#include "sim/detail_watch.hpp"

namespace pmsim {
namespace {

/// Any value that is not finite makes the sum so. The square of the velocity covers the `speed` column.
bool is_finite(const Frame& frame) {
    const auto sum = [](const Vec3& vector) { return vector.x + vector.y + vector.z; };
    const float rest = (frame.health + frame.view.yaw) + (sum(frame.base_velocity) + sum(frame.punch));
    return std::isfinite((dot(frame.velocity, frame.velocity) + sum(frame.origin)) + rest);
}

const std::type_info* type_of(const Input& input) { return &typeid(input); }

[[noreturn, gnu::noinline]] void refuse_infinite(const Frame& frame) {
    throw Error("frame " + std::to_string(frame.number) + ": the player's state is no longer finite");
}

}  // namespace

Run::Run(const Scenario& scenario)
    : engine_(scenario.engine->start(scenario.setup)),
      controls_(std::make_unique<Controls>(*scenario.engine, scenario.setup)),
      input_(scenario.input->start(*scenario.engine, scenario.setup, *controls_)),
      kind_{scenario.engine, scenario.setup.world, type_of(*input_), scenario.stop.has_value()} {
    engine_->describe_start(frame_);
    if (scenario.wants_details) keep_details();
    controls_->see(frame_);
    if (scenario.stop) stop_.emplace(*scenario.stop).observe(frame_);
}

Run::Run(const Run&) = default;
Run::Run(Run&&) noexcept = default;
Run& Run::operator=(const Run&) = default;
Run& Run::operator=(Run&&) noexcept = default;
Run::~Run() = default;

[[gnu::flatten]] bool Run::advance(Recorder* recorder) {
    if (!make_command()) return false;
    play_made_command(recorder);
    return true;
}

void Run::warm(Warming stage) const {
    if (stage == Warming::handles) return prefetch(*engine_, *controls_);
    engine_->warm(stage, frame_);
}

void Run::keep_details() {
    if (!frame_.details) frame_.details = Details{.body = engine_->body()};
}

[[gnu::flatten]] void Run::play_segment(const Segment& segment, const RowSink& sink) {
    controls_->check(segment);
    if (segment.until && segment.until->needs_details()) keep_details();
    if (!is_input_over_) input_->leave_off(*controls_, frame_);
    is_input_over_ = true;
    if (has_stopped_ || !controls_->begin(segment, frame_)) return;
    frame_.actions.clear();
    for (bool is_going = true; is_going;) {
        controls_->make_command(segment, *engine_, command_);
        play_made_command(nullptr);
        // Before the sink, so that a snapshot of the last row has the segment closed.
        const auto progress = has_stopped_ ? Controls::Progress::ended : controls_->progress(segment, frame_);
        if (progress == Controls::Progress::timed_out)
            frame_.timeouts = {frame_.timeouts.count + 1, Timeouts::no_entry};
        is_going = progress == Controls::Progress::going;
        if (sink) sink(frame_);
    }
}

bool Run::make_command() {
    is_input_over_ = is_input_over_ || !input_->next(*controls_, *engine_, frame_, command_);
    return !is_input_over_;
}

void Run::play_made_command(Recorder* recorder) {
    controls_->note_sent(command_, frame_);
    play(command_, recorder);
    check_stop();
}

void Run::check_stop() {
    if (stop_ && stop_->holds(frame_)) has_stopped_ = is_input_over_ = true;
}

void Run::begin_row(const Command& command) {
    ++frame_.number;
    frame_.time = clock_.advance(command.length_ms);
    frame_.forwardmove = command.forwardmove;
    frame_.sidemove = command.sidemove;
    frame_.upmove = command.upmove;
    frame_.buttons = command.buttons;
    frame_.events = command.events;
    frame_.forced_view.reset();
    frame_.carried_turn = 0;
}

void Run::play(const Command& command, Recorder* recorder) {
    begin_row(command);
    if (command.effects != nullptr) {
        engine_->apply(*command.effects);
        if (command.effects->origin) frame_.events.add(Event::teleport);
    }
    if (frame_.details) [[unlikely]] {
        step_in_detail(command, recorder);
    } else {
        engine_->step(command, frame_, recorder);
    }
    if (!is_finite(frame_)) refuse_infinite(frame_);
    if (frame_.events.has(Event::changelevel)) has_stopped_ = is_input_over_ = true;
    end_row();
}

void Run::end_row() {
    controls_->see(frame_);
    if (stop_) stop_->observe(frame_);
}

[[gnu::noinline]] void Run::step_in_detail(const Command& command, Recorder* recorder) {
    const bool is_placed = command.effects != nullptr && command.effects->origin;
    DetailWatch watch(*engine_, is_placed ? *command.effects->origin : frame_.origin, recorder);
    engine_->step(command, frame_, &watch);
    frame_.details = watch.finish(frame_);
    if (&command == &command_) frame_.details->line = is_input_over_ ? given_line_ : input_->line();
}

double RunClock::advance(double frame_ms, double frames) {
    if (frame_ms != length_ms) *this = {earlier_ms + frames_of_length * length_ms, frame_ms, 0};
    frames_of_length += frames;
    return (earlier_ms + frames_of_length * length_ms) / 1000;
}

}  // namespace pmsim
