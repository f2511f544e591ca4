#include "pmsim/formats/trace_writer.hpp"

#include "formats/recording/recording.hpp"

namespace pmsim {
namespace {

Frame recorded_row(const RecordedState& state, std::uint64_t number, std::uint64_t elapsed_ms) {
    Frame row{.number = number,
              .time = static_cast<double>(elapsed_ms) / 1000,
              .origin = state.origin,
              .velocity = state.velocity,
              .health = state.health};
    // Row 0 is the state as a scenario gives it: the ground, ladders and water are found in the first frame.
    if (number == 0) {
        if (state.duck_state == DuckState::ducked) row.duck_state = DuckState::ducked;
        return row;
    }
    row.on_ground = state.on_ground;
    row.on_ladder = state.on_ladder;
    row.duck_state = state.duck_state;
    row.water_level = state.water_level;
    return row;
}

}  // namespace

void write_recorded_trace(const Recording& recording, const ByteSink& sink, Format format) {
    Columns columns;
    for (const std::string_view name : recording.columns) columns.push_back(*find_column(common_columns(), name));
    TraceWriter trace(sink, format, recording.engine->name, columns);
    std::uint64_t elapsed_ms = 0;
    for (std::size_t i = 0; i < recording.states.size(); ++i) {
        trace.write(recorded_row(recording.states[i], recording.first_frame + i, elapsed_ms));
        if (i < recording.steps.size()) elapsed_ms += recording.steps[i].command.msec;
    }
    trace.finish();
}

}  // namespace pmsim
