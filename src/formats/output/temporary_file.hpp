#pragma once

#include <cstddef>
#include <string>

namespace pmsim {

/// Removes a file when it goes out of scope, or when `abandon_temporary_files` is called.
class TemporaryFile {
public:
    explicit TemporaryFile(std::string path);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
    std::size_t slot_ = 0;
};

/// Removes them all, for a signal handler that is about to end the program.
void abandon_temporary_files();

}  // namespace pmsim
