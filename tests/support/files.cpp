#include "support/files.hpp"

#include <array>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include <zlib.h>

namespace pmsim::test {

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path(PMSIM_SOURCE_DIR) / relative;
}

std::optional<std::filesystem::path> external_path(std::string_view relative) {
    const char* given = std::getenv("PMSIM_EXTERNAL_DATA");
    const std::filesystem::path path = (given != nullptr ? given : source_path("../shared")) / relative;
    return std::filesystem::exists(path) ? std::optional(path) : std::nullopt;
}

std::string contents_of(const std::filesystem::path& file) {
    gzFile stream = gzopen(file.c_str(), "rb");
    if (stream == nullptr) throw std::runtime_error("cannot open " + file.string());
    std::string bytes;
    std::array<char, 1 << 16> block{};
    for (int count = 0; (count = gzread(stream, block.data(), block.size())) > 0;) bytes.append(block.data(), count);
    gzclose(stream);
    return bytes;
}

Scratch::Scratch() {
    std::string pattern = (std::filesystem::temp_directory_path() / "pmsim-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    folder_ = pattern;
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return path(name);
}

}  // namespace pmsim::test
