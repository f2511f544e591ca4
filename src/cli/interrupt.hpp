#pragma once

#include <cstddef>
#include <string>

namespace pmsim::cli {

/// From here on, an interrupt or a closed pipe ends the program at once and quietly, leaving no temporary file.
void handle_signals();

/// Makes the first interrupt only set `was_interrupted`, for a command that has something to save.
void defer_interrupt();
bool was_interrupted();

/// Removes a file when it goes out of scope, or when a signal ends the program.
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

}  // namespace pmsim::cli
