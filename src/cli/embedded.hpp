#pragma once

#include <span>
#include <string_view>

// Files that cmake/embed.cmake builds into the program, sorted by path.
namespace pmsim::cli {

struct EmbeddedFile {
    std::string_view path;
    std::string_view text;
};

/// The scenarios that stand by themselves.
std::span<const EmbeddedFile> example_files();
/// `viewer/dist/`.
std::span<const EmbeddedFile> viewer_files();

}  // namespace pmsim::cli
