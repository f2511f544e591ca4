#pragma once

#include <filesystem>
#include <string>

namespace pmsim {

/// The file that `scenario` means by `name`. One written on Windows may have backslashes.
std::filesystem::path path_named_by(const std::filesystem::path& scenario, std::string name);

/// How a scenario that is written to `scenario` names `file`: from its own folder, or in full if it goes to a stream.
std::string path_as_named_in(const std::filesystem::path& scenario, const std::filesystem::path& file);

}  // namespace pmsim
