// The runner plays key events with the built-in profile, and so needs no pugixml built for its target.
#include "pmsim/core/error.hpp"

#include "formats/actionmap/profile_reader.hpp"

pmsim::ProfileFile pmsim::load_profile(const std::filesystem::path& file) {
    throw Error(file.string() + ": the hash runner reads no XML");
}
