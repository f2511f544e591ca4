#include "pmsim/formats/trace_writer.hpp"
#include "pmsim/sim/run.hpp"

#include "formats/recording/recording.hpp"

namespace pmsim {
namespace {

Frame recorded_row(const RecordedState& state, const RecordedMoment& moment) {
    return {.number = moment.frame,
            .time = moment.time,
            .origin = state.origin,
            .velocity = state.velocity,
            .health = state.health,
            .on_ground = state.on_ground,
            .on_ladder = state.on_ladder,
            .duck_state = state.duck_state,
            .water_level = state.water_level};
}

/// The ground, ladders and water are found in a run's first frame.
void as_a_scenario_gives_it(Frame& start) {
    start.on_ground = start.on_ladder = false;
    start.water_level = 0;
    if (start.duck_state != DuckState::ducked) start.duck_state = DuckState::standing;
}

}  // namespace

bool RecordedRows::operator()(Frame& row) {
    if (next_ == recording_->states.size()) return false;
    const RecordedStep* step = next_ > 0 && next_ <= recording_->steps.size() ? &recording_->steps[next_ - 1] : nullptr;
    if (step != nullptr) moment_.time = clock_.advance(step->length_ms);
    if (!recording_->moments.empty()) moment_ = recording_->moments[next_];
    row = recorded_row(recording_->states[next_++], moment_);
    ++moment_.frame;
    if (step == nullptr) return true;
    row.view = step->command.view;
    row.forwardmove = step->command.moves.x;
    row.sidemove = step->command.moves.y;
    row.buttons = step->command.buttons;
    return true;
}

void write_recorded_trace(const Recording& recording, const ByteSink& sink, Format format) {
    Columns columns;
    for (const std::string_view name : recording.columns) columns.push_back(*find_column(common_columns(), name));
    TraceWriter trace(sink, format, recording.engine->name, columns);
    RecordedRows rows(recording);
    Frame row;
    for (bool is_first = true; rows(row); is_first = false) {
        if (is_first && !recording.steps.empty()) as_a_scenario_gives_it(row);
        trace.write(row);
    }
    trace.finish();
}

}  // namespace pmsim
