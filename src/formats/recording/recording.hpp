#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/engines/engine_info.hpp"
#include "pmsim/formats/table_writer.hpp"
#include "pmsim/sim/run.hpp"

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
    Vec3 punch;
    bool on_ground = false;
    bool on_ladder = false;
    DuckState duck_state = DuckState::standing;
    std::uint8_t water_level = 0;
};

struct RecordedStep {
    std::size_t record = 0;
    RecordedCommand command;
    double length_ms = 0;                 ///< How far the game's clock went on, which need not be whole.
    float move_size = 0;                  ///< The length of the moves, before the network cut them.
    bool follows_load = false;            ///< The game loaded a level just before it.
    bool has_unseen_end = false;          ///< The player was put elsewhere before the record was taken.
    std::optional<RecordedState> before;  ///< A log's state just before the movement, with its health and punch.
    Effects effects;                      ///< A reader gives only the cvars that changed.
};

/// The moment of a state that no step leads to.
struct RecordedMoment {
    std::uint64_t frame = 0;
    double time = 0;
};

/// What a file shows of one stretch of play.
struct Recording {
    enum class Kind : std::uint8_t { demo, log, ground_truth };

    Kind kind = Kind::demo;
    const EngineInfo* engine = &engines().front();
    std::string description;
    std::string map_name;            ///< Empty unless the file says.
    std::uint32_t map_checksum = 0;  ///< Likewise 0.
    Values cvars;
    Values player;  ///< What the start has besides `states[0]`, by the keys of a scenario's `player`.
    std::size_t first_record = 0;
    /// Step n leads from state n to state n + 1. A ground-truth file has none, and nor has a demo with gaps.
    std::vector<RecordedStep> steps;
    std::vector<RecordedState> states;
    std::vector<RecordedMoment> moments;  ///< One for each state, if there are no steps but the file has a clock.
    std::string why_no_steps;
    std::uint64_t first_frame = 0;          ///< Of `states[0]`: 1 where the state before the first command is unknown.
    std::vector<std::string_view> columns;  ///< The columns of a trace that the file gives.
    std::vector<std::string> warnings;
};

/// Makes every frame last as long as its `msec`. Only a map that moves can tell the difference.
void forget_frame_lengths(Recording& recording);

/// The checksum that a demo keeps of its map. Throws an `Error` if the bytes are no `.bsp`.
std::uint32_t checksum_of_map(std::string_view bsp);

/// Tells the three kinds apart. Throws an `Error` that names the file.
Recording parse_recording(std::string_view bytes, const std::filesystem::path& file, const RecordRange& range = {});

/// Gives a recording's states one by one, each with the command that led to it.
class RecordedRows {
public:
    explicit RecordedRows(const Recording& recording) : recording_(&recording), moment_{recording.first_frame} {}

    /// False at the end.
    bool operator()(Frame& row);

private:
    const Recording* recording_;
    std::size_t next_ = 0;
    RunClock clock_;
    RecordedMoment moment_;
};

/// The states, in rows that pair up with those of a run that plays the steps.
void write_recorded_trace(const Recording& recording, const ByteSink& sink, Format format);

}  // namespace pmsim
