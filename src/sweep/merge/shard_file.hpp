#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sweep/table/grid_evidence.hpp"
#include "sweep/table/spool.hpp"
#include "sweep/table/sweep_columns.hpp"

namespace pmsim {

/// One input of a merge. It is not held open.
class ShardFile {
public:
    /// Nothing for a shard that has no rows, as when there are more shards than combinations.
    static std::optional<ShardFile> open(const std::string& file, Spool& spool);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const TableLayout& layout() const { return layout_; }
    [[nodiscard]] const SweepColumns& columns() const { return columns_; }
    [[nodiscard]] std::uint64_t total() const { return total_; }
    /// Empty in a file of release 1.0.0.
    [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }

    /// Throws an `Error` unless it has the columns and the total of `model`, and its fingerprint if both have one.
    void match(const ShardFile& model);
    /// After `match`, where it has a column of the model's.
    [[nodiscard]] std::size_t own_column(std::size_t of_model) const { return own_columns_[of_model]; }

    /// After `match`, checks every row and shows its values to `grid`. That tells the four below.
    void survey(const ShardFile& model, GridEvidence& grid);
    [[nodiscard]] bool has_rows_in_order() const { return has_rows_in_order_; }
    /// The N of its I/N, or 0 if it has only one combination.
    [[nodiscard]] std::uint64_t stride() const { return stride_; }
    [[nodiscard]] std::uint64_t last_combination() const { return last_combination_; }
    /// The observer's, as the rows of its first combination have them.
    [[nodiscard]] const std::vector<std::string>& methods() const { return methods_; }

    /// From the start.
    [[nodiscard]] TableReader read() const { return {bytes_(), name_}; }
    [[nodiscard]] bool starts_with(std::string_view text) const;

    // Of a row that `read` gave.
    [[nodiscard]] std::uint64_t combination_in(const TableReader& reader) const;
    [[nodiscard]] bool has_error_in(const TableReader& reader) const { return !reader.text(error_at_).empty(); }

private:
    ShardFile(Rereadable bytes, const TableReader& reader);

    [[noreturn]] void refuse(const ShardFile& model, std::string_view reason) const;

    Rereadable bytes_;
    std::string name_;
    TableLayout layout_;
    SweepColumns columns_;
    std::size_t error_at_;
    std::size_t combination_at_;
    std::size_t total_at_;
    std::uint64_t total_;
    std::string fingerprint_;

    std::vector<std::size_t> own_columns_;
    bool has_rows_in_order_ = true;
    std::uint64_t stride_ = 0;
    std::uint64_t last_combination_ = 0;
    std::vector<std::string> methods_;
};

}  // namespace pmsim
