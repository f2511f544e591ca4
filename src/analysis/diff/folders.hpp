#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace pmsim {

/// The traces of one name in two folders. A path is empty where that folder has none.
struct TracePair {
    std::string name;
    std::array<std::filesystem::path, 2> files;
};

/// The traces in and below both folders, in order of name. Two whose extensions alone differ make a pair too. Throws an
/// `Error` if a folder has none.
std::vector<TracePair> pair_traces(const std::array<std::filesystem::path, 2>& folders);

}  // namespace pmsim
