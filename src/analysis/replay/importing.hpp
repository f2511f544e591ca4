#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "analysis/replay/outside.hpp"

namespace pmsim::replay {

/// A recording that has commands, made ready to play in one world.
class ImportedRecording {
public:
    /// `file` names it in messages, and `map` may be empty. Throws an `Error` for a bad map or a bad setting.
    ImportedRecording(Recording recording, std::filesystem::path file, std::string map, std::vector<Override> settings);

    [[nodiscard]] const Recording& recording() const { return recording_; }
    /// What was taken from the recording besides its commands, a line for each up to that record.
    [[nodiscard]] std::vector<std::string> outside_events(std::size_t last_record = SIZE_MAX) const;
    /// Of the recording, of its map, and of the two together.
    [[nodiscard]] std::vector<std::string> warnings() const;

    [[nodiscard]] const ScenarioSource& source() const { return source_; }
    /// The scenario, for a file at `path`.
    [[nodiscard]] std::string text(const std::filesystem::path& path) const;

private:
    /// Puts the outside events into the recording, and returns them in order.
    std::vector<OutsideEvent> take_up_outside();
    void fit_to(const Scenario& stage);
    [[nodiscard]] ScenarioSource present_source() const;
    [[nodiscard]] std::optional<std::string> doubt_about_map() const;

    Recording recording_;
    std::filesystem::path file_;
    std::string map_;
    std::vector<Override> settings_;
    std::vector<OutsideEvent> events_;
    ScenarioSource source_;  ///< With the events. It keeps what it has built, and so the map.
};

/// The scenario or script that made a ground-truth file. A script by itself has no start, so unless the settings give
/// one, it starts where the first record is, if that is at rest.
ScenarioSource source_of_ground_truth(const Recording& ground_truth, const std::filesystem::path& script,
                                      const std::string& map, std::vector<Override> settings);

}  // namespace pmsim::replay
