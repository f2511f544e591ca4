#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/binary.hpp"

namespace pmsim::recordings {

/// A record that holds a command and the state after it.
struct DemoRecord {
    std::int64_t frame = 0;
    float time = 0;
    Bytes fields;
};

/// It points into the file's bytes.
struct DemoFile {
    std::string_view map;
    std::string_view game_folder;
    std::uint32_t map_checksum = 0;
    std::vector<DemoRecord> records;  ///< Those of its playback.
};

/// Demo protocol 5 with network protocol 47 or 48. Throws an `Error` for any other file, or a damaged one.
DemoFile parse_demo_file(const Bytes& file);

}  // namespace pmsim::recordings
