#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sweep/merge/shard_file.hpp"
#include "sweep/table/sweep_table.hpp"

namespace pmsim {

/// The table that a merge writes.
struct MergedTable {
    TableLayout layout;
    std::vector<std::size_t> columns;  ///< Where the model shard has each.
    std::size_t axis_count = 0;
    std::vector<std::string> methods;  ///< The order for the rows of one combination, in a shard that has lost its own.
};

/// The rows of a shard that has been surveyed, in the order of their combinations. They stream, unless someone has
/// sorted them otherwise.
class ShardRows {
public:
    struct Row {
        std::uint64_t combination = 0;
        std::uint64_t line_number = 0;
        bool has_error = false;
        std::string method;
        std::string line;  ///< As the sweep would have written it in the merged table.
    };

    /// Stands at the first row. `encoder` is one for `table`.
    ShardRows(const ShardFile& file, const MergedTable& table, LineEncoder& encoder);

    [[nodiscard]] const ShardFile& file() const { return file_; }
    [[nodiscard]] bool is_at_end() const { return rows_.empty(); }
    [[nodiscard]] const Row& row() const { return rows_.back(); }
    void advance();

private:
    /// False at the end.
    bool read_row();
    [[nodiscard]] bool is_as_written(std::uint64_t combination) const;
    [[nodiscard]] std::string written_again() const;
    [[nodiscard]] Cell result_in(std::size_t column) const;

    const ShardFile& file_;
    const MergedTable& table_;
    LineEncoder& encoder_;
    std::optional<TableReader> reader_;
    std::optional<std::size_t> hash_at_;
    std::vector<std::size_t> order_;
    bool has_merged_columns_ = false;
    std::string opening_;    ///< What each row starts with.
    std::vector<Row> rows_;  ///< The next is the last.
};

}  // namespace pmsim
