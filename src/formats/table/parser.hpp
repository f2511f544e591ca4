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
};

/// These begin at the table's first line, and fill in `layout`.
std::unique_ptr<Parser> start_csv(Window& window, char separator, TableLayout& layout);
std::unique_ptr<Parser> start_json(Window& window, TableLayout& layout);

struct Opening {
    std::size_t start = 0;  ///< Of the header or the JSON, below any titles and comments.
    bool is_json = false;
    char separator = ',';
};

/// Nothing if `text`, the start of a file, holds no table.
std::optional<Opening> find_opening(std::string_view text, char line_end);

}  // namespace pmsim::table
