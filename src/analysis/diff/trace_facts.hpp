#pragma once

#include <string_view>

#include "pmsim/engines/engine_info.hpp"

#include "formats/table/table_reader.hpp"

// What a trace in a file stands for.
namespace pmsim {

/// The engine that a JSON trace names, or else the one with the most columns of its own that the trace has all of.
/// Null if two have just those columns, unless one is the likely one.
const EngineInfo* engine_of(const TableReader& table, const EngineInfo* likely);

/// The player's box under the engine's defaults, measured from the origin.
Box usual_body(const EngineInfo& engine, bool ducked);

/// From a cell of the `events` column. A name that pmsim does not have is passed over.
Events events_named(std::string_view list);
Buttons buttons_named(std::string_view list);

}  // namespace pmsim
