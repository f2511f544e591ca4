#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "formats/text/files.hpp"

namespace pmsim {

/// Bytes put by in a temporary file that has no name, and so is never left behind.
class Spool {
public:
    void append(std::string_view bytes);
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// It may outlive the spool.
    [[nodiscard]] ByteSource bytes(std::uint64_t begin, std::uint64_t end) const;

private:
    std::shared_ptr<std::FILE> file_;
    std::uint64_t size_ = 0;
};

/// The first `size` bytes of a file, which is open only during each read. So any number can be read side by side.
ByteSource first_bytes(const std::filesystem::path& file, std::uint64_t size);

/// Gives the same bytes each time that it is called.
using Rereadable = std::function<ByteSource()>;

/// A pipe is read to its end at once, into `spool`.
Rereadable rereadable(const std::filesystem::path& file, Spool& spool);

}  // namespace pmsim
