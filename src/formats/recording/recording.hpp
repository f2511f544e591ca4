#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/engines/engine_info.hpp"
#include "pmsim/formats/table_writer.hpp"

// What a player did in the real game: a Half-Life demo, a Bunnymod XT log, or a Bunnymod XT ground-truth file.
namespace pmsim {

/// Records are counted from 0 as the file has them. The first gives the start, and each later one a frame.
struct RecordRange {
    std::optional<std::uint64_t> first;
    std::optional<std::uint64_t> last;
};

/// As the server got it.
struct RecordedCommand {
    std::uint8_t msec = 0;
    View view;
    Vec3 moves;  ///< Forward, side, up.
    Buttons buttons;

    bool operator==(const RecordedCommand&) const = default;
};

struct RecordedState {
    Vec3 origin;
    Vec3 velocity;
    float health = 100;
    bool on_ground = false;
    bool on_ladder = false;
    DuckState duck_state = DuckState::standing;
    std::uint8_t water_level = 0;
};

struct RecordedStep {
    RecordedCommand command;
    Values cvars;  ///< Those that changed just before it.
};

/// What a file shows of one stretch of play.
struct Recording {
    const EngineInfo* engine = &engines().front();
    std::string description;
    std::string map_name;  ///< Empty unless the file says.
    Values cvars;
    Values player;  ///< What the start has besides `states[0]`, by the keys of a scenario's `player`.

    /// Step n leads from state n to state n + 1. A ground-truth file has none.
    std::vector<RecordedStep> steps;
    std::vector<RecordedState> states;
    std::uint64_t first_frame = 0;          ///< Of `states[0]`: 1 where the state before the first command is unknown.
    std::vector<std::string_view> columns;  ///< The columns of a trace that the file gives.
    std::vector<std::string> warnings;
};

/// Tells the three kinds apart. Throws an `Error` that names the file, and says why if it cannot be replayed.
Recording parse_recording(std::string_view bytes, const std::filesystem::path& file, const RecordRange& range = {});

/// The states, in rows that pair up with those of a run that plays the steps.
void write_recorded_trace(const Recording& recording, const ByteSink& sink, Format format);

}  // namespace pmsim
