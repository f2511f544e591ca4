#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/core/cell.hpp"

namespace pmsim {

enum class Format : std::uint8_t { csv, json, jsonl };

/// In the order of `Format`. They are the files' extensions too.
inline constexpr std::array<std::string_view, 3> format_names{"csv", "json", "jsonl"};

/// The version of the scenario, trace and sweep formats.
inline constexpr int format_version = 1;

using ByteSink = std::function<void(std::string_view)>;

struct TableLayout {
    Format format = Format::csv;
    std::vector<std::string> columns;
    /// JSON is `{"version": 1, <preamble>, "<list>": [<rows>]}`.
    std::string list = "rows";
    Record preamble;
};

/// Streams rows as CSV, JSON or JSON Lines. Give each row's cells in the order of the columns.
class TableWriter {
public:
    /// Starts with the header.
    TableWriter(ByteSink sink, const TableLayout& layout);

    /// Numbers are the shortest decimals that read back to the same value. One that is not finite is left empty.
    void cell(float value);
    void cell(double value);
    void cell(std::uint64_t value);
    void cell(std::string_view text);
    void cell(std::monostate empty);
    /// A JSON value as it stands. In CSV it is text.
    void literal_cell(std::string_view json);
    /// The same as `cell` for each, and quicker.
    void cells(std::span<const float> values);
    void any_cell(const Cell& value);
    /// The `names` whose bits are set: joined by `|` in CSV, and a list in JSON.
    void names_cell(std::uint32_t bits, std::span<const std::string_view> names);
    void end_row();

    void row(std::span<const Cell> cells);
    void row(const Record& record);

    /// Hands on all that is buffered.
    void flush();
    /// Closes a JSON document, and flushes.
    void finish();

private:
    char* begin_cell(std::size_t size);
    char* reserve(std::size_t size);
    void append(std::string_view text);
    void end_at(const char* end) { used_ = static_cast<std::size_t>(end - buffer_.data()); }

    ByteSink sink_;
    Format format_;
    std::vector<std::string> prefixes_;  ///< What stands before each cell of a JSON row.
    std::size_t column_ = 0;
    bool has_rows_ = false;
    std::vector<char> buffer_;
    std::size_t used_ = 0;
};

/// A record as one flat JSON object on a line.
std::string json_line(const Record& record);

}  // namespace pmsim
