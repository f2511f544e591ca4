#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "pmsim/formats/table_writer.hpp"

#include "formats/table/text_row.hpp"
#include "formats/text/files.hpp"

namespace pmsim {

/// Streams the rows of a CSV, JSON or JSON Lines table in constant memory. The content tells the format. Every fault
/// is an `Error` with the file and the line.
class TableReader {
public:
    /// "-" is standard input.
    explicit TableReader(const std::filesystem::path& file);
    /// `name` is what messages call it.
    TableReader(ByteSource source, std::string name);
    TableReader(TableReader&&) noexcept;
    TableReader& operator=(TableReader&&) noexcept;
    ~TableReader();

    [[nodiscard]] const std::string& name() const;
    /// The format and the columns; for JSON also the list's key and what stood before it, `version` aside. The
    /// columns of JSON are the keys of its first row, so an empty list has none, nor has an empty file. A column
    /// with no name, such as pandas' index, is left out.
    [[nodiscard]] const TableLayout& layout() const;
    [[nodiscard]] const std::vector<std::string>& columns() const { return layout().columns; }
    /// The column of that name, or failing that, of that name in another letter case.
    [[nodiscard]] std::optional<std::size_t> find_column(std::string_view column) const;

    /// Moves to the next row, at first the first. False at the end.
    bool next();

    /// It has a cell for each column. Quoting and the `'` that guards a formula are off, a JSON list is joined by
    /// `|`, and null is empty.
    [[nodiscard]] const TextRow& row() const;
    [[nodiscard]] std::string_view text(std::size_t column) const { return row().text(column); }
    /// Whether the file says that the cell is text, however like a number it looks. CSV never does: programs quote
    /// numbers too.
    [[nodiscard]] bool is_string(std::size_t column) const;
    /// Nothing for an empty cell. Throws if it holds anything but a number, `true` or `false`.
    [[nodiscard]] std::optional<double> number(std::size_t column) const;

    /// The row byte for byte as the file has it, without its line end or the comma after it. It is empty in JSON that
    /// is laid out by columns.
    [[nodiscard]] std::string_view raw() const;

    /// Throws an `Error` that names the file and the row's line.
    [[noreturn]] void fail(std::string_view message) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace pmsim
