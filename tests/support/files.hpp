#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace pmsim::test {

/// A path from the top of the repository.
std::filesystem::path source_path(std::string_view relative);

/// A path among other people's files, which are never copied here: under $PMSIM_EXTERNAL_DATA, or else in a folder
/// named `shared` beside the repository. When there is none, a test skips itself with "the external data has no
/// PATH", which tools/lib/skipped.py looks for.
std::optional<std::filesystem::path> external_path(std::string_view relative);

/// Unpacks a `.gz` file.
std::string contents_of(const std::filesystem::path& file);

/// A new folder that is removed at the end of the test.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] std::string path(std::string_view name) const { return (folder_ / name).string(); }
    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) const;
    [[nodiscard]] std::string read(std::string_view name) const { return contents_of(folder_ / name); }

private:
    std::filesystem::path folder_;
};

}  // namespace pmsim::test
