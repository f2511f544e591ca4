#pragma once

#include <array>
#include <filesystem>

#include "pmsim/formats/scenario_source.hpp"

#include "analysis/diff/trace_source.hpp"
#include "analysis/jumps/jumps.hpp"
#include "analysis/motion/motion.hpp"
#include "analysis/replay/check.hpp"
#include "analysis/replay/importing.hpp"
#include "core/names.hpp"
#include "formats/actionmap/profile_reader.hpp"
#include "formats/hltas/hltas.hpp"
#include "formats/network/delta_list.hpp"
#include "formats/recording/recording.hpp"
#include "fuzz/checks.hpp"
#include "input/keys/key_events.hpp"
#include "input/script/retiming.hpp"
#include "scenario/map/map.hpp"
#include "scenario/map/site_list.hpp"
#include "stepping/conversation.hpp"
#include "view/world/map_faces.hpp"
#include "view/world/open_space.hpp"
#include "view/world/world_faces.hpp"

// Each target gives bytes to one parser, and uses the result as the program would. None writes a file.
namespace pmsim::fuzz {

struct Case {
    std::string_view bytes;
    std::filesystem::path folder;  ///< Holds the maps and scripts that a scenario may name. No other file is read.
};

/// A floor and a second of input, for the formats that give only a part of a scenario.
inline const Scenario& stage() {
    static const Scenario scenario = ScenarioSource("stage.json", R"({
        "version": 1, "fps_max": 25, "params": {"gap": 200},
        "brushes": [{"name": "floor", "mins": [-512, -512, -16], "maxs": [512, 512, 0]}],
        "player": {"feet": [0, 0, 0]},
        "usercmds": [{"frames": 10, "keys": ["forward"]}, {"frames": 15, "keys": ["jump", "duck", "moveleft"]}]})",
                                                    {})
                                         .build();
    return scenario;
}

inline Scenario build_within_folder(const Case& input) {
    const ScenarioSource source(input.folder / "case.json", std::string(input.bytes), {});
    // The source's own text has no comments and one spelling for each character, so no path can hide in it.
    const std::string text = source.text();
    for (const std::string_view way_out : {"\"/", "\"\\\\", ".."}) {
        if (text.find(way_out) != std::string::npos) throw Error("it may name a file outside the folder");
    }
    static_cast<void>(source.question_names());
    Scenario scenario = source.build();
    check_lines(scenario.warnings);
    return scenario;
}

inline std::uint64_t frames_to_play(const Script& script) {
    for (std::size_t i = 0; i < script.lines.size(); ++i) {
        const ScriptLine line = script.lines[i];
        const auto* strafing = std::get_if<StrafingLine>(&line);
        if (strafing != nullptr && strafing->is_vectorial) return most_vectorial_frames;
    }
    return most_frames;
}

inline std::uint64_t frames_to_play(const Scenario& scenario, const Case& input) {
    if (const auto* plan = dynamic_cast<const ScriptPlan*>(scenario.input.get())) return frames_to_play(plan->script());
    // A segment's `view` is what makes its strafing vectorial.
    return input.bytes.find(R"("view")") != std::string_view::npos ? most_vectorial_frames : most_frames;
}

inline void read_scenario(const Case& input) { build_within_folder(input); }

inline void run_scenario(const Case& input) {
    const Scenario scenario = build_within_folder(input);
    analyse_briefly(scenario, play_briefly(scenario, frames_to_play(scenario, input)));
}

inline void read_expression(const Case& input) {
    Scenario scenario = stage();
    const Expression expression = compile_for(scenario, input.bytes);
    scenario.wants_details = expression.needs_details();
    scenario.measures.push_back({"measured", expression});
    if (!expression.is_text()) scenario.expectations.push_back({Expectation::Kind::holds, expression});
    play_briefly(scenario);
}

inline void read_trace(const Case& input) {
    const auto open = [&] { return trace_from(TableReader(bytes_of(std::string(input.bytes)), "case")); };
    const auto align = input.bytes.size() % 2 == 0 ? DiffRules::Align::frame : DiffRules::Align::time;
    allowing_refusal([&] { compare_traces(open(), open(), {align}); });

    allowing_refusal([&] {
        const Convention convention{.scale = 0.5, .axes = {{{0}, {2, true}, {1}}}, .is_at_feet = true};
        Motion motion(TableReader(bytes_of(std::string(input.bytes)), "case"), {},
                      input.bytes.size() % 3 == 0 ? convention : Convention(), Motion::Velocities::of_step);
        find_jumps(motion, [](const Jump& jump) { static_cast<void>(record_of(jump, jump_columns())); });
    });

    TableReader reader(bytes_of(std::string(input.bytes)), "case");
    while (reader.next()) {
        require(reader.row().cells.size() >= reader.columns().size(), "a row has a cell for each column");
        require(input.bytes.find(reader.raw()) != std::string_view::npos, "a row's bytes are the file's");
    }
}

inline void walk_in(const Map& map, Scenario scenario = stage()) {
    check_lines(map.warnings);
    static_cast<void>(describe_map(map));
    scenario.setup.world = std::make_shared<const World>(parts_in_play(map));
    if (!map.starts.empty()) scenario.setup.player.origin = map.starts.front().origin;
    play_briefly(scenario);
}

/// Asks whether the player is inside the last of a map's entities.
inline void ask_about(const std::vector<Site>& sites) {
    if (sites.empty()) return;
    Scenario scenario = stage();
    scenario.setup.world =
        std::make_shared<const World>(WorldParts{.sites = std::make_shared<const Sites>([sites] { return sites; }, 1)});
    scenario.measures.push_back(
        {"there", compile_for(scenario, "count(inside('#" + std::to_string(sites.back().number) + "'))")});
    scenario.wants_details = true;
    play_briefly(scenario);
}

inline void read_bsp(const Case& input) {
    allowing_refusal([&] { ask_about(maps::sites_in_bsp(input.bytes)); });
    allowing_refusal([&] { parse_bsp_faces(input.bytes, "case.bsp"); });
    walk_in(parse_bsp(input.bytes, "case.bsp", MapMode::frozen));
    const Map live = parse_bsp(input.bytes, "case.bsp", MapMode::live);
    allowing_refusal([&] { parse_bsp_faces(input.bytes, "case.bsp", live.parts.entities.get()); });
    walk_in(live);
}

inline void read_source_bsp(const Case& input) {
    allowing_refusal([&] { ask_about(maps::sites_in_source_bsp(input.bytes)); });
    const Map map = parse_source_bsp(input.bytes, "case.bsp");
    Scenario scenario = stage();
    scenario.engine = find_named(engines(), std::array{"source", "css", "tf2", "hl2"}[input.bytes.size() % 4]);
    scenario.setup.timing = scenario.engine->timing({}, {});
    walk_in(map, scenario);
    scenario.setup.world = std::make_shared<const World>(map.parts);
    view::OpenSpace open{std::string(input.bytes)};
    for (const view::Face& face : view::world_faces(scenario, {{}}).list) open.lies_before(face.corners);
}

inline void read_map(const Case& input) {
    allowing_refusal([&] { ask_about(maps::sites_in_map_text(input.bytes, 1)); });
    for (const MapMode mode : {MapMode::frozen, MapMode::live}) walk_in(parse_map_text(input.bytes, "case.map", mode));
}

inline void read_script(const Case& input) {
    const ParsedScript parsed = parse_script(input.bytes, "case.hltas");
    const std::string written = script_text(parsed.script);
    bool is_same = false;
    allowing_refusal([&] { is_same = parse_script(written, "written.hltas").script == parsed.script; });
    require(is_same, "a written script parses to the same script", written);
    static_cast<void>(script_figures(parsed.script));

    const auto plan =
        std::make_shared<const ScriptPlan>(parsed.script, ScriptSource{.line_numbers = parsed.line_numbers});
    require(script_text_over(input.bytes, *plan) == input.bytes, "a script that is not edited keeps its bytes");
    static_cast<void>(retimed(parsed.script, 4));
    check_lines(plan->warnings());
    Scenario scenario = stage();
    scenario.input = plan;
    play_briefly(scenario, frames_to_play(parsed.script));
}

inline void read_action_map(const Case& input) {
    allowing_refusal([&] { parse_action_list(input.bytes, "case.actions"); });
    const ProfileFile file = parse_profile(input.bytes, "case.xml");
    check_lines(file.warnings);

    KeyScript keys{.profile = std::make_shared<const ActionProfile>(file.profile), .duration = 1};
    for (std::size_t map = 0; map < file.profile.maps.size(); ++map) keys.enabled_maps.push_back(map);
    for (const Binding& binding : file.profile.bindings) {
        static_cast<void>(describe(binding.flags));
        const std::string key = lower_case(binding.key);
        keys.events.push_back({0, is_mouse_axis(key) ? KeyEvent::Kind::value : KeyEvent::Kind::press, key, 1});
        keys.events.push_back({0.5, is_mouse_axis(key) ? KeyEvent::Kind::value : KeyEvent::Kind::release, key, -1});
    }
    const KeyPlan plan = plan_key_events(std::move(keys));
    check_lines(plan.warnings);
    Scenario scenario = stage();
    scenario.input = plan.plan;
    play_briefly(scenario);
}

inline void read_delta_list(const Case& input) {
    Network network;
    network.layout = delta_layout(parse_delta_list(input.bytes, "case.lst"), player_structure);
    network.methods = parse_methods("second");
    Scenario scenario = stage();
    scenario.network = std::make_shared<const Network>(network);
    analyse_briefly(scenario);
}

/// Also takes Bunnymod XT's logs and ground-truth files, which the reader tells from a demo by their content.
inline void read_demo(const Case& input) {
    const Recording recording = parse_recording(input.bytes, "case");
    check_lines(recording.warnings);
    write_recorded_trace(recording, [](std::string_view) {}, Format::csv);
    allowing_refusal([&] {
        Motion motion(recording, "case", {{"frametime", "0.01"}});
        find_jumps(motion, [](const Jump&) {});
    });
    if (recording.steps.empty()) return;
    const replay::ImportedRecording imported(recording, "case", "", {});
    check_lines(imported.outside_events());
    const replay::Verdict verdict = replay::check_replay(imported.recording(), imported.source());
    static_cast<void>(replay::verdict_text(verdict, imported.source().build()));
}

/// Each line is a request of `pmsim step`.
inline void answer_requests(const Case& input) {
    struct TooLong : std::exception {};
    std::size_t answers = 0;
    const auto take = [&](std::string_view line) {
        require(line.starts_with('{') && line.find('\n') == line.size() - 1, "an answer is one line");
        ++answers;
    };
    Conversation conversation(stage(), *stage().columns, take);
    std::size_t checks = 0;
    const InterruptCheck check = [&] {
        if (++checks > 20) throw TooLong();
    };
    // Vectorial strafing may take milliseconds a frame.
    if (input.bytes.find("view") != std::string_view::npos) checks = 20;
    for (const std::string_view request : split(input.bytes, '\n')) {
        const std::size_t before = answers;
        try {
            check_lines(conversation.answer(request, check));
        } catch (const TooLong&) {
            return;
        }
        require(answers == before + 1, "each request has one answer");
    }
}

struct Target {
    std::string_view name;
    void (*use)(const Case&);  ///< May throw an `Error`.
};

inline constexpr std::array<Target, 12> targets{{
    {"scenario", read_scenario},
    {"expression", read_expression},
    {"trace", read_trace},
    {"bsp", read_bsp},
    {"source_bsp", read_source_bsp},
    {"map", read_map},
    {"hltas", read_script},
    {"actionmap", read_action_map},
    {"delta", read_delta_list},
    {"demo", read_demo},
    {"run", run_scenario},
    {"step", answer_requests},
}};

inline void feed(const Target& target, const Case& input) {
    allowing_refusal([&] { target.use(input); });
}

}  // namespace pmsim::fuzz
