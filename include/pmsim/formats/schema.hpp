#pragma once

#include <string>

// Descriptions of the formats, made from the tables that the readers and writers use.
namespace pmsim {

/// A JSON Schema (draft 7) for scenarios.
std::string scenario_schema();

/// Every key, cvar, column and event, as Markdown.
std::string reference_page();

}  // namespace pmsim
