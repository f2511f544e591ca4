#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pmsim/formats/sweep_table.hpp"
#include "pmsim/formats/table_reader.hpp"

namespace pmsim {

/// One input of a merge, standing at its next row.
class ShardFile {
public:
    /// Nothing for a shard that has no rows, as when there are more shards than combinations.
    static std::optional<ShardFile> open(const std::string& file);

    [[nodiscard]] const TableReader& reader() const { return reader_; }
    [[nodiscard]] std::uint64_t combination() const { return combination_; }
    [[nodiscard]] std::uint64_t total() const { return total_; }
    /// The N of its I/N, or 0 until it has shown two combinations.
    [[nodiscard]] std::uint64_t stride() const { return stride_; }
    [[nodiscard]] bool has_error() const { return !reader_.text(error_at_).empty(); }
    [[nodiscard]] bool is_at_end() const { return at_end_; }

    /// Throws an `Error` unless it has the columns and the total of `first`.
    void match(const ShardFile& first);

    /// The row as a line in `format`, with its cells in the order of the first shard's.
    [[nodiscard]] std::string line(Format format, LineEncoder& encoder) const;

    void advance();

private:
    explicit ShardFile(TableReader reader);

    [[nodiscard]] std::uint64_t count_in(std::size_t column) const;
    [[nodiscard]] bool is_as_written(Format format) const;
    [[nodiscard]] Cell cell(std::size_t column) const;

    TableReader reader_;
    std::size_t error_at_;
    std::size_t combination_at_;
    std::size_t total_at_;
    std::vector<std::size_t> order_;
    std::uint64_t combination_ = 0;
    std::uint64_t total_ = 0;
    std::uint64_t stride_ = 0;
    bool at_end_ = false;
};

}  // namespace pmsim
