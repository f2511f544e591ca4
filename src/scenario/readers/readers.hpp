#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "scenario/map/map.hpp"
#include "scenario/node.hpp"
#include "world/world.hpp"

// The parts of a scenario. Each has a table of its top-level keys and a reader, which is given the scenario's root.
namespace pmsim {

// engine_keys.cpp
/// The tables joined, with each name once.
Settings merged(std::initializer_list<Settings> tables);
/// One of `EngineInfo`'s tables, merged over every engine.
Settings of_every_engine(Settings EngineInfo::* table);
/// The members of `object` that the engine's `table` declares. Those of other engines are rejected as `prefix` + name.
Values read_engine_keys(const Node& object, Settings EngineInfo::* table, std::string_view prefix);
const Settings& cvar_keys();
Values read_cvars(const Node& object);

// setup_reader.cpp
const Settings& header_keys();
void check_version(const Node& version);
const EngineInfo* read_header(const Node& root);

/// What `player.start` gives.
struct StartChoice {
    std::string text;
    bool is_number = false;  ///< It was written without quotes.
};

struct SetupPart {
    std::string description;
    Setup setup;                ///< Without its world.
    std::string_view rate_key;  ///< The key that gave the frame rate, if any did.
    bool has_origin = false;
    bool has_yaw = false;
    std::optional<Vec3d> feet;
    std::optional<StartChoice> start;
};
const Settings& setup_keys();
SetupPart read_setup(const Node& root);

// params_reader.cpp
const Settings& params_keys();
std::vector<Param> read_params(const Node& root);

// world_reader.cpp
struct WorldPart {
    std::shared_ptr<const World> world;
    std::shared_ptr<const Map> map;   ///< Null if there is none.
    std::vector<std::string> shapes;  ///< For `Scenario::shapes`.
    std::shared_ptr<const Engine> settled;
};
const Settings& world_keys();
WorldPart read_world(const Node& root);
std::string too_many_shapes();

// map_reader.cpp
const Settings& map_keys();
/// Adds the volumes of the root's `map` to `parts`, and returns that map or null.
std::shared_ptr<const Map> read_map(const Node& root, WorldParts& parts);

// input_reader.cpp
/// The first place at which an input sets a cvar.
struct CvarChange {
    std::string name;
    double value = 0;
    std::string place;        ///< Such as "usercmds.0" or "line 7 of run.hltas".
    bool is_at_load = false;  ///< It is in a `load_command`, which gives way to the command line.
    bool is_at_once = false;  ///< No frame is played with the scenario's own value.
};

/// A `seconds` segment that lets go of a button between two presses. With no frame of its own, it would not.
struct BriefRelease {
    double seconds = 0;
    std::string_view button;
    std::string place;
};

struct InputPart {
    std::shared_ptr<const InputPlan> plan;
    Columns columns;                      ///< The readers give the input's own; `read_input` gives the whole trace's.
    std::vector<std::string_view> cvars;  ///< Those of `key_cvars` that it reads.
    bool times_its_frames = false;
    bool is_idle = false;  ///< It never presses a key or asks for a move.
    std::vector<CvarChange> cvar_changes;
    /// The scenario's keys, such as "player.yaw", that it replaces before any frame, each with the place that does.
    std::vector<std::pair<std::string_view, std::string>> replaced_keys;
    std::optional<BriefRelease> shortest_release;
    bool is_given = true;  ///< Otherwise the plan is empty.
};
const Settings& input_keys();
InputPart read_input(const Node& root);

/// What an input sets before its first frame.
struct ReplacedStart {
    bool pitch = false;
    bool yaw = false;
    bool origin = false;
    bool velocity = false;
};
void note_replaced_start(const ReplacedStart& replaced, const std::string& place, InputPart& part);

// segment_reader.cpp
class SegmentPlan;
const Settings& segment_keys();
InputPart read_segments(const Node& usercmds, std::span<const Column> columns);
/// An item of `usercmds` that stands in no list.
std::shared_ptr<const SegmentPlan> read_lone_segment(const Node& item, std::span<const Column> columns);

// segment_notes.cpp
InputPart input_part_of(const std::shared_ptr<const SegmentPlan>& plan);

// script_reader.cpp
class ScriptPlan;
const Settings& line_keys();
InputPart read_script(const Node& hltas, const std::optional<Node>& line_changes);
/// Each file is read once.
std::shared_ptr<const ScriptPlan> cached_script(FileCache& files, const std::filesystem::path& file);
/// The text of the scenario that plays a script given by itself.
std::string scenario_for_script(const std::filesystem::path& script, bool has_map);

// key_events_reader.cpp
/// `inputs` and the keys that go with it.
const Settings& key_event_keys();
InputPart read_key_events(const Node& root);

// questions_reader.cpp
struct QuestionsPart {
    std::optional<Expression> stop;
    std::vector<Measure> measures;
    std::vector<Expectation> expectations;
};
const Settings& question_keys();
QuestionsPart read_questions(const Node& root, std::span<const Column> columns);

// network_reader.cpp
const Settings& network_keys();
std::shared_ptr<const Network> read_network(const Node& root);

}  // namespace pmsim
