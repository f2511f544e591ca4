#pragma once

#include <string>

namespace pmsim::cli {

/// Every key, cvar, column and event, as Markdown, made from the tables that the readers and writers use.
std::string reference_page();

}  // namespace pmsim::cli
