#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pmsim/formats/table_writer.hpp"

#include "scenario/field_names.hpp"
#include "sweep/grid/grid.hpp"

namespace pmsim {

/// Every row of a sweep closes with `error_column`, `combination_column`, `total_column`, this and the closing counts.
/// This and the counts are named by `name_beside`, and the files of release 1.0.0 lack them.
inline constexpr std::string_view fingerprint_column = "fingerprint";
/// The observer's rows end with `late_observer_column` besides.
std::size_t columns_since_release_1(const TableLayout& layout);
inline std::size_t closing_columns(const TableLayout& layout) { return 3 + columns_since_release_1(layout); }

/// A column for each path, then `fields`, then the closing ones. Throws an `Error` if two would share a name.
TableLayout sweep_layout(const Grid& grid, std::span<const std::string> fields, Format format);

/// The positions of the columns that a list such as "fps_max,speed" names, in its order. Throws an `Error` for a name
/// that is unknown or is given twice.
std::vector<std::size_t> chosen_positions(const TableLayout& layout, std::string_view list);
/// With only those columns, or with all if there are none.
TableLayout narrowed_layout(TableLayout layout, std::span<const std::size_t> chosen);

/// Whether a combination has a row for each of the observer's methods, rather than one.
bool has_row_per_method(const TableLayout& layout);

/// The cells of a sweep's row that follow its fields.
struct RowClosing {
    std::string_view error;
    std::string_view fingerprint;
    std::span<const NamedCell> counts;  ///< None in a row with an error.
};

/// Lays a sweep's rows out as cells, apart from any file, so that each thread can do its own.
class RowEncoder {
public:
    /// `add` gives only the `chosen` columns, if there are any.
    RowEncoder(const TableLayout& layout, std::span<const std::size_t> chosen);
    RowEncoder(const RowEncoder&) = delete;
    RowEncoder& operator=(const RowEncoder&) = delete;
    virtual ~RowEncoder() = default;

    /// A sweep's row. A field that `record` lacks is left empty, and so is an empty `error`.
    void add(const Grid& grid, std::uint64_t combination, std::span<const NamedCell> record, const RowClosing& closing);

    /// A row a cell at a time. `value` is as `--vary` takes it.
    virtual void add_varied(const std::string& value) = 0;
    virtual void add_cell(const Cell& cell) = 0;
    virtual void end_row() {}

private:
    void add_field(std::span<const NamedCell> record, std::size_t likely_place, const std::string& name);
    void add_closing(std::size_t place, const Grid& grid, std::uint64_t combination, const RowClosing& closing);

    std::vector<std::string> columns_;
    std::vector<std::size_t> written_;
    std::size_t error_at_;
};

/// Turns rows into lines.
class LineEncoder final : public RowEncoder {
public:
    explicit LineEncoder(const TableLayout& layout, std::span<const std::size_t> chosen = {});

    /// The value keeps its type in JSON.
    void add_varied(const std::string& value) override;
    void add_cell(const Cell& cell) override { table_.any_cell(cell); }
    void end_row() override { table_.end_row(); }

    /// The lines added since the last call.
    [[nodiscard]] std::string take();

private:
    bool is_csv_;
    std::string lines_;
    TableWriter table_;
};

/// Keeps the cells as they are, row after row.
class CellEncoder final : public RowEncoder {
public:
    using RowEncoder::RowEncoder;

    void add_varied(const std::string& value) override;
    void add_cell(const Cell& cell) override { cells_.push_back(cell); }

    /// The cells added since the last call.
    [[nodiscard]] std::vector<Cell> take() { return std::exchange(cells_, {}); }

private:
    std::vector<Cell> cells_;
};

/// Makes a file of the lines that a `LineEncoder` gave. Each call of the sink ends with a whole row.
class LineWriter {
public:
    /// Writes the header, unless the file has one already.
    LineWriter(ByteSink sink, const TableLayout& layout, bool has_header = false);

    void write(std::string_view lines);
    void finish() { frame_.finish(); }

private:
    ByteSink sink_;
    Format format_;
    TableWriter frame_;  ///< Writes what stands before and after the rows.
    bool has_rows_ = false;
};

/// What stands before the first row.
std::string header_text(const TableLayout& layout);

}  // namespace pmsim
