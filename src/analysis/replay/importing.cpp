#include "analysis/replay/importing.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "formats/text/files.hpp"
#include "formats/text/json.hpp"
#include "formats/text/paths.hpp"
#include "math/arithmetic.hpp"
#include "scenario/writers/recorded_scenario.hpp"
#include "scenario/writers/surroundings.hpp"
#include "world/world.hpp"

namespace pmsim::replay {
namespace {

void check_engine(const Scenario& scenario) {
    if (!scenario.engine->has(Feature::timed_commands))
        throw Error(
            fmt::format("expected a GoldSrc engine for a recording, found {}", in_quotes(scenario.engine->name)));
}

bool keeps_time(const MapEntity& entity) { return is_mover(entity.kind) || entity.kind == EntityClass::crate; }

}  // namespace

ImportedRecording::ImportedRecording(Recording recording, std::filesystem::path file, std::string map,
                                     std::vector<Override> settings)
    : recording_(std::move(recording)),
      file_(std::move(file)),
      map_(std::move(map)),
      settings_(std::move(settings)),
      events_(take_up_outside()),
      source_(present_source()) {}

std::vector<OutsideEvent> ImportedRecording::take_up_outside() {
    const std::size_t earlier_warnings = recording_.warnings.size();
    std::vector<OutsideEvent> events = take_up_hands(recording_);
    const Scenario stage = present_source().build();
    check_engine(stage);
    fit_to(stage);
    std::ranges::move(take_up_blows(recording_, stage), std::back_inserter(events));
    std::ranges::stable_sort(events, {}, &OutsideEvent::first_record);
    for (std::string& warning : std::span(recording_.warnings).subspan(earlier_warnings))
        warning.insert(0, display_name(file_) + ": ");
    return events;
}

/// Leaves out what can have no effect there.
void ImportedRecording::fit_to(const Scenario& stage) {
    const std::shared_ptr<const EntityList>& entities = stage.setup.world->entities;
    if (std::ranges::none_of(all_or_none(entities), keeps_time)) forget_frame_lengths(recording_);
    if (entities || stage.engine->buttons.has(Button::use)) return;
    for (RecordedStep& step : recording_.steps) step.command.buttons.remove(Button::use);
}

std::vector<std::string> ImportedRecording::outside_events(std::size_t last_record) const {
    std::vector<std::string> lines;
    for (const auto& [first, last, kind, detail] : events_) {
        if (first > last_record) {
            lines.push_back(fmt::format("{}: and {} more after record {}, which --check leaves unlisted",
                                        display_name(file_), events_.size() - lines.size(), last_record));
            break;
        }
        const std::string more = last > first ? fmt::format(", and so on up to record {}", last) : "";
        lines.push_back(fmt::format("{}: record {}: {} {}{}", display_name(file_), first, kind, detail, more));
    }
    return lines;
}

std::optional<std::string> ImportedRecording::doubt_about_map() const {
    const std::string& name = recording_.map_name;
    const std::filesystem::path map = map_;
    if (map_.empty())
        return fmt::format("the scenario has no world; give --map {}.bsp, or add brushes to it",
                           name.empty() ? "FILE" : name);
    const bool can_tell = recording_.map_checksum != 0 && has_extension(map, ".bsp");
    if (can_tell && checksum_of_map(read_bytes(map)) == recording_.map_checksum) return std::nullopt;
    if (!name.empty() && !equal_ignoring_case(map.stem().string(), name))
        return fmt::format("{}: the demo was made on {}", display_name(map), in_quotes(name));
    if (!can_tell) return std::nullopt;
    return fmt::format("{}: the demo was made on another version of this map, whose checksum differs",
                       display_name(map));
}

std::vector<std::string> ImportedRecording::warnings() const {
    std::vector<std::string> all = source_.build().warnings;
    if (std::optional<std::string> doubt = doubt_about_map()) all.push_back(std::move(*doubt));
    all.insert(all.end(), recording_.warnings.begin(), recording_.warnings.end());
    return all;
}

ScenarioSource ImportedRecording::present_source() const {
    std::vector<Override> overrides = settings_;
    if (!map_.empty()) overrides.push_back({"map", map_});
    return {file_, recorded_scenario(recording_, ""), std::move(overrides)};
}

std::string ImportedRecording::text(const std::filesystem::path& path) const {
    const bool is_relative = !map_.empty() && std::filesystem::path(map_).is_relative();
    std::string plain = recorded_scenario(recording_, is_relative ? path_as_named_in(path, map_) : map_);
    return settings_.empty() ? plain : usercmds::laid_out_scenario({file_, plain, settings_});
}

ScenarioSource source_of_ground_truth(const Recording& ground_truth, const std::filesystem::path& script,
                                      const std::string& map, std::vector<Override> settings) {
    const RecordedState& first = ground_truth.states.front();
    const bool is_placed = std::ranges::any_of(settings, [](const Override& setting) {
        const std::string path = lower_case(setting.path);
        return path == "player" || path.starts_with("player.origin") || path.starts_with("player.feet");
    });
    if (has_extension(script, ".hltas") && !is_placed && is_zero(first.velocity))
        settings.insert(settings.begin(), {"player.origin", json_vector(first.origin)});
    if (!map.empty()) settings.push_back({"map", map});
    ScenarioSource source = ScenarioSource(script, settings).requiring_input();
    check_engine(source.build());
    return source;
}

}  // namespace pmsim::replay
