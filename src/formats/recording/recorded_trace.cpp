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
RecordedState as_a_scenario_gives_it(const RecordedState& start) {
    return {.origin = start.origin,
            .velocity = start.velocity,
            .health = start.health,
            .duck_state = start.duck_state == DuckState::ducked ? DuckState::ducked : DuckState::standing};
}

}  // namespace

void write_recorded_trace(const Recording& recording, const ByteSink& sink, Format format) {
    Columns columns;
    for (const std::string_view name : recording.columns) columns.push_back(*find_column(common_columns(), name));
    TraceWriter trace(sink, format, recording.engine->name, columns);
    RunClock clock;
    RecordedMoment moment{recording.first_frame};
    for (std::size_t i = 0; i < recording.states.size(); ++i, ++moment.frame) {
        const RecordedState& state = recording.states[i];
        if (!recording.moments.empty()) moment = recording.moments[i];
        trace.write(recorded_row(i == 0 && !recording.steps.empty() ? as_a_scenario_gives_it(state) : state, moment));
        if (i < recording.steps.size()) moment.time = clock.advance(recording.steps[i].length_ms);
    }
    trace.finish();
}

}  // namespace pmsim
