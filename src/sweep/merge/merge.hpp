#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pmsim/formats/table_writer.hpp"

namespace pmsim {

/// Joins shards, given in any order, into the table that one sweep would have written, in `format` or else in their
/// own. It streams, with one file open at a time. Throws an `Error` that names what is missing or doubled, or the
/// file that belongs to another sweep. Returns its warnings.
std::vector<std::string> merge_shards(std::span<const std::string> files, std::optional<Format> format,
                                      const ByteSink& sink);

}  // namespace pmsim
