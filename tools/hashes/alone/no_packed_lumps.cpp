// The runner's maps are not packed, and so it needs no liblzma built for its target.
#include "pmsim/core/error.hpp"

#include "formats/packing/lzma.hpp"

std::optional<std::string> pmsim::unpack_lzma(std::string_view /*properties*/, std::string_view /*stream*/,
                                              std::size_t /*size*/) {
    throw Error("the hash runner unpacks nothing");
}
