#pragma once

#include <string>

namespace pmsim {

/// A JSON Schema (draft 7) for scenarios, made from the tables that the readers use.
std::string scenario_schema();

}  // namespace pmsim
