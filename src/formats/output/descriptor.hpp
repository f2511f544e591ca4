#pragma once

#include <string>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace pmsim {

/// An open file, or none. Closing it gives up its locks.
class Descriptor {
public:
    Descriptor() = default;
    /// If it cannot be opened, `errno` says why.
    Descriptor(const std::string& path, int flags) : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    explicit operator bool() const { return number_ >= 0; }
    [[nodiscard]] int number() const { return number_; }

    /// False if what was written may be lost.
    bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

private:
    int number_ = -1;
};

}  // namespace pmsim
