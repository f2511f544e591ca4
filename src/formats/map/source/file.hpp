#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "formats/map/entity.hpp"
#include "formats/map/lump.hpp"

// Source's compiled maps, whose files begin with VBSP.
namespace pmsim::maps::vbsp {

bool has_signature(std::string_view bytes);

/// One of the 64 lumps that the directory lists.
struct LumpKind {
    std::int64_t number;
    std::string_view noun;
    std::int64_t record_size = 1;
};

/// The directory, and what has been unpacked. It points into the file's bytes, and what it gives points into both.
class File {
public:
    /// Throws an `Error` for another engine's file or another version.
    explicit File(std::string_view bytes);

    [[nodiscard]] std::int32_t version_of(const LumpKind& lump) const;

    // Each unpacks anew, and throws an `Error` for a lump that leaves the file or does not unpack.
    Bytes bytes(const LumpKind& lump);
    Lump records(const LumpKind& lump) { return {bytes(lump), lump.record_size, lump.noun}; }
    Lump planes() { return records({1, "plane", 20}); }
    Lump nodes() { return records({5, "node", 32}); }
    Lump leaves();
    /// The first is the world's, and there is one.
    Lump models();
    /// Their keys and their classes are in lower case, as the game takes them in any.
    std::vector<Entity> entities();
    /// The static props that stop a player.
    std::size_t count_solid_props();

private:
    Bytes unpacked(const Bytes& packed, std::string_view noun);
    Bytes static_props();

    Bytes file_;
    std::deque<std::string> owned_;
    std::size_t unpacked_so_far_ = 0;
};

}  // namespace pmsim::maps::vbsp
