#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "formats/recording/demo_file.hpp"
#include "formats/recording/readers.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::recordings {
namespace {

/// Offsets in a record.
namespace field {
constexpr std::int64_t frame_seconds = 64;
constexpr std::int64_t paused = 76;
constexpr std::int64_t on_ground = 84;
constexpr std::int64_t water_level = 88;
constexpr std::int64_t velocity = 92;
constexpr std::int64_t origin = 104;
constexpr std::int64_t eye_height = 124;
constexpr std::int64_t health = 144;
constexpr std::int64_t punch = 164;
constexpr std::int64_t msec = 238;
constexpr std::int64_t angles = 240;
constexpr std::int64_t moves = 252;
constexpr std::int64_t buttons = 266;
constexpr std::int64_t player_gravity = 328;
}  // namespace field

/// Those that the movement reads, with their offsets.
constexpr std::array<std::pair<std::string_view, std::int64_t>, 10> demo_cvars{{
    {"sv_gravity", 288},
    {"sv_stopspeed", 292},
    {"sv_maxspeed", 296},
    {"sv_accelerate", 304},
    {"sv_airaccelerate", 308},
    {"sv_friction", 316},
    {"edgefriction", 320},
    {"sv_bounce", 332},
    {"sv_stepsize", 336},
    {"sv_maxvelocity", 340},
}};

bool is_paused(const DemoRecord& record) { return record.fields.i32(field::paused) != 0; }

float angle_as_sent(float degrees) {
    const auto steps = static_cast<std::uint16_t>(static_cast<std::int64_t>(widen(degrees) * 65536 / 360));
    return narrow(steps * (360.0 / 65536));
}

/// A demo has the command as it was before the network rounded it.
RecordedCommand command_as_sent(const Bytes& fields) {
    const Vec3 angles = within_limit(fields.vector(field::angles), "view");
    const Vec3 moves = within_limit(fields.vector(field::moves), "moves");
    return {fields.u8(field::msec),
            {angle_as_sent(angles.x), angle_as_sent(angles.y)},
            {std::trunc(moves.x), std::trunc(moves.y), std::trunc(moves.z)},
            buttons_from(fields.u16(field::buttons))};
}

/// The eyes sink during a duck, and are at 12 once the box is the short one.
DuckState duck_state_of(float eye_height, const EngineInfo& engine) {
    if (eye_height == 12) return DuckState::ducked;
    const bool is_standing_or_dead = eye_height == engine.can.recorded.eye_height || eye_height == -8;
    return is_standing_or_dead ? DuckState::standing : DuckState::ducking;
}

RecordedState demo_state(const Bytes& fields, const EngineInfo& engine) {
    const std::int32_t water_level = fields.i32(field::water_level);
    if (water_level < 0 || water_level > 3)
        throw Error(fmt::format("its water level {} is out of range: expected 0 to 3", water_level));
    return {
        .origin = within_limit(fields.vector(field::origin), "origin"),
        .velocity = within_limit(fields.vector(field::velocity), "velocity"),
        .health = within_limit(static_cast<float>(fields.i32(field::health)), "health"),
        .punch = within_limit(fields.vector(field::punch), "punch angle"),
        .on_ground = fields.i32(field::on_ground) != 0,
        .duck_state = duck_state_of(fields.f32(field::eye_height), engine),
        .water_level = static_cast<std::uint8_t>(water_level),
    };
}

/// Returns those that differ from `known`, which it brings up to date.
Values changed_cvars(const Bytes& fields, Values& known) {
    Values changed;
    for (const auto& [name, offset] : demo_cvars) {
        const double value = within_limit(fields.f32(offset), name);
        if (known.number(name) == value) continue;
        known.set(name, value);
        changed.set(name, value);
    }
    return changed;
}

/// A spectator's demo has no player, and leaves all of a record's state and settings 0.
bool is_spectators(const DemoRecord& record) {
    return std::ranges::all_of(demo_cvars, [&](const auto& cvar) { return record.fields.f32(cvar.second) == 0; }) &&
           is_zero(record.fields.vector(field::origin));
}

/// How many frames have passed since the record before. It is negative where the game began to count afresh.
std::int64_t frames_before(const std::vector<DemoRecord>& records, std::size_t number) {
    return number > 0 ? records[number].frame - records[number - 1].frame : 1;
}

/// The numbers of the records in which the game ran a command.
std::vector<std::size_t> played_records(const std::vector<DemoRecord>& records, const Stretch& stretch) {
    if (std::ranges::all_of(records, is_spectators))
        throw Error("expected a player's own demo, found one made by HLTV, which holds no player's commands or state");
    std::vector<std::size_t> played;
    for (std::size_t i = stretch.first; i <= stretch.last; ++i) {
        if (!is_paused(records[i]) && frames_before(records, i) != 0) played.push_back(i);
    }
    if (played.empty()) throw Error("there is no command to replay: the game is paused in all of these records");
    return played;
}

void read_start(const Bytes& fields, Recording& recording) {
    changed_cvars(fields, recording.cvars);
    recording.player.set("gravity", within_limit(fields.f32(field::player_gravity), "gravity"));
    if (!is_zero(recording.states.front().velocity)) {
        recording.warnings.emplace_back(
            "the player is moving at the start, and a demo rounds the velocity, so the replay may drift; "
            "start from a moment of rest");
    }
}

RecordedStep demo_step(const std::vector<DemoRecord>& records, std::size_t number, Values& cvars) {
    const Bytes& fields = records[number].fields;
    RecordedStep step{number, command_as_sent(fields)};
    // A frame's own length differs from `msec` only by the fraction that is carried or lost.
    const double length_ms = widen(fields.f32(field::frame_seconds)) * 1000;
    step.length_ms = length_ms >= 0 && std::abs(length_ms - step.command.msec) < 1.001 ? length_ms : step.command.msec;
    step.move_size = length(fields.vector(field::moves));
    step.follows_load = frames_before(records, number) < 0;
    step.effects.cvars = changed_cvars(fields, cvars);
    return step;
}

void read_steps(const std::vector<DemoRecord>& records, std::span<const std::size_t> played, Recording& recording) {
    const Bytes& start = records[played.front()].fields;
    in_place(fmt::format("record {}", played.front()), [&] { read_start(start, recording); });
    Values cvars = recording.cvars;
    for (const std::size_t number : played.subspan(1))
        in_place(fmt::format("record {}", number),
                 [&] { recording.steps.push_back(demo_step(records, number, cvars)); });
    finish_start(recording, buttons_from(start.u16(field::buttons)));
}

/// Both counts go on rising where the game's begin afresh.
void read_moments(const std::vector<DemoRecord>& records, std::span<const std::size_t> played, Recording& recording) {
    RecordedMoment moment;
    const DemoRecord* before = &records[played.front()];
    for (const std::size_t number : played) {
        const DemoRecord& record = records[number];
        const float time =
            in_place(fmt::format("record {}", number), [&] { return within_limit(record.time, "time"); });
        if (&record != before)
            moment.frame += static_cast<std::uint64_t>(std::max<std::int64_t>(record.frame - before->frame, 1));
        moment.time += std::max(widen(time) - before->time, 0.0);
        recording.moments.push_back({moment.frame, std::round(moment.time * 1e6) / 1e6});
        before = &record;
    }
}

}  // namespace

Recording read_demo(const Bytes& file, const RecordRange& range) {
    const DemoFile demo = parse_demo_file(file);
    const std::vector<DemoRecord>& records = demo.records;
    const std::vector<std::size_t> played = played_records(records, stretch_of(range, records.size()));

    Recording recording = recording_for(demo.game_folder);
    recording.map_name = printable(demo.map);
    recording.map_checksum = demo.map_checksum;
    recording.description =
        fmt::format("records {} to {} of a demo on {}", played.front(), played.back(), recording.map_name);
    recording.first_record = played.front();
    recording.columns = {"frame", "time", "x", "y", "z", "vx", "vy", "vz", "onground", "waterlevel", "health"};
    for (const std::size_t number : played) {
        in_place(fmt::format("record {}", number),
                 [&] { recording.states.push_back(demo_state(records[number].fields, *recording.engine)); });
    }

    const auto gap =
        std::find_if(played.begin() + 1, played.end(), [&](std::size_t i) { return frames_before(records, i) > 1; });
    if (gap == played.end()) {
        read_steps(records, played, recording);
        return recording;
    }
    recording.why_no_steps = fmt::format(
        "it cannot be replayed: at record {} the frame numbers have a gap, from {} to {}, so commands are lost, as in "
        "any demo made on a remote server",
        *gap, records[*gap - 1].frame, records[*gap].frame);
    recording.warnings.clear();
    read_moments(records, played, recording);
    return recording;
}

}  // namespace pmsim::recordings
