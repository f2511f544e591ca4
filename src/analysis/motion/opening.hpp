#pragma once

#include <filesystem>
#include <variant>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "formats/recording/recording.hpp"
#include "formats/table/table_reader.hpp"

namespace pmsim {

using OpenedRun = std::variant<ScenarioSource, TableReader, Recording>;

/// Opens a file as whichever of the three its name or its content shows it to be. `overrides` apply if it is a
/// scenario, which must then have input.
OpenedRun open_run(const std::filesystem::path& file, const std::vector<Override>& overrides);
/// The same for a file that is neither a map nor a script, with its bytes.
OpenedRun open_run(const std::filesystem::path& file, ByteSource source, const std::vector<Override>& overrides);

/// By its start alone.
bool holds_scenario(const std::filesystem::path& file);

}  // namespace pmsim
