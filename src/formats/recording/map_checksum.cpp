#include <zlib.h>

#include "formats/map/bsp_file.hpp"
#include "formats/recording/recording.hpp"

namespace pmsim {

/// It leaves out the entity text, which servers edit.
std::uint32_t checksum_of_map(std::string_view bsp) {
    using maps::LumpId;
    const maps::BspFile file(bsp);
    uLong checksum = 0;
    for (auto id = static_cast<int>(LumpId::planes); id <= static_cast<int>(LumpId::models); ++id) {
        const std::string_view lump = file.bytes(static_cast<LumpId>(id)).view();
        if (!lump.empty()) checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(lump.data()), lump.size());
    }
    // The game leaves out CRC-32's final inversion.
    return ~static_cast<std::uint32_t>(checksum);
}

}  // namespace pmsim
