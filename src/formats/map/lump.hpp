#pragma once

#include "formats/binary.hpp"

namespace pmsim::maps {

/// A list of records of one size.
class Lump {
public:
    Lump() = default;
    Lump(Bytes bytes, std::int64_t record_size, std::string_view noun);

    [[nodiscard]] std::int64_t count() const { return static_cast<std::int64_t>(bytes_.size()) / record_size_; }
    /// Throws an `Error` for an index that is out of range.
    void check(std::int64_t index) const;
    /// The same for `count` records from `first` on. There may be none.
    void check(std::int64_t first, std::int64_t count) const;
    Bytes operator[](std::int64_t index) const;

private:
    Bytes bytes_;
    std::int64_t record_size_ = 1;
    std::string_view noun_;
};

/// The part of `file` that its directory names. Throws an `Error` if that leaves the file.
Bytes lump_bytes(const Bytes& file, std::int64_t offset, std::int64_t length, std::string_view noun);

}  // namespace pmsim::maps
