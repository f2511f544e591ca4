#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "formats/table/window.hpp"

namespace pmsim::table {

/// One format's way from bytes to rows.
class Parser {
public:
    virtual ~Parser() = default;

    /// Returns the bytes that the row came from, which the window has just passed; nothing at the end.
    virtual std::optional<std::string_view> next(TextRow& row) = 0;
    /// Of the last row. See `TableReader::is_string`.
    [[nodiscard]] virtual bool is_string(std::size_t column) const = 0;
};

struct Opening {
    std::size_t start = 0;  ///< Of the header or the JSON, below any titles and comments.
    bool is_json = false;
    char header_separator = ',';
    char row_separator = ',';  ///< NumPy parts its rows by spaces, whatever header it is given.
};

/// These begin at the table's first line, and fill in `layout`.
std::unique_ptr<Parser> start_csv(Window& window, const Opening& opening, TableLayout& layout);
std::unique_ptr<Parser> start_json(Window& window, TableLayout& layout);
/// Null unless the JSON is laid out a column at a time, as pandas does by default.
std::unique_ptr<Parser> start_json_columns(Window& window, TableLayout& layout);

/// pandas and R write their row numbers under no name, and pandas calls that column "Unnamed: 0" when it reads it back.
bool is_unnamed(std::string_view name);

/// Nothing if `text`, the start of a file, holds no table.
std::optional<Opening> find_opening(std::string_view text, char line_end);

}  // namespace pmsim::table
