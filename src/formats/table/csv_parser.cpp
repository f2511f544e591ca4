#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "pmsim/core/columns.hpp"

#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/table/byte_word.hpp"
#include "formats/table/parser.hpp"

namespace pmsim::table {
namespace {

bool may_be_empty(const std::string& name) {
    const Column* column = find_column(common_columns(), lower_case(name));
    return column != nullptr && column->number == nullptr;
}

bool holds_names(const std::string& name) {
    const Column* column = find_column(common_columns(), lower_case(name));
    return column != nullptr && (column->type == Column::Type::buttons || column->type == Column::Type::events);
}

/// `['jump', 'duck']`, as pandas writes a list that it read from JSON, becomes `jump|duck`.
void join_list(TextRow& row, std::size_t column) {
    const std::string_view cell = row.text(column);
    if (!cell.starts_with('[') || !cell.ends_with(']')) return;
    std::string names(cell.substr(1, cell.size() - 2));
    std::erase_if(names, [](char letter) { return letter == '\'' || letter == '"' || letter == ' '; });
    std::ranges::replace(names, ',', '|');
    row.cells[column] = row.store(names);
}

class CsvParser final : public Parser {
public:
    CsvParser(Window& window, const Opening& opening, TableLayout& layout)
        : window_(window), separator_(opening.header_separator) {
        TextRow header;
        read_record(header);
        separator_ = opening.row_separator;
        while (!header.cells.empty() && header.cells.back().size == 0) header.cells.pop_back();
        width_ = header.cells.size();
        std::set<std::string_view> seen;
        for (std::size_t i = 0; i < width_; ++i) {
            const std::string_view name = header.text(i);
            if (is_unnamed(name)) continue;
            if (!seen.insert(name).second)
                window_.fail(header.line, fmt::format("the column {} is given twice", in_quotes(name)));
            if (holds_names(layout.columns.emplace_back(name))) lists_.push_back(named_.size());
            named_.push_back(i);
        }
        keeps_empty_rows_ = std::ranges::all_of(layout.columns, may_be_empty);
    }

    std::optional<std::string_view> next(TextRow& row) override {
        const std::optional<std::string_view> raw = next_as_written(row);
        if (!raw) return raw;
        if (named_.size() < width_) {
            for (std::size_t i = 0; i < named_.size(); ++i) row.cells[i] = row.cells[named_[i]];
            row.cells.resize(named_.size());
        }
        for (const std::size_t column : lists_) join_list(row, column);
        return raw;
    }

    [[nodiscard]] bool is_string(std::size_t /*column*/) const override { return false; }

private:
    std::optional<std::string_view> next_as_written(TextRow& row) {
        row.decimal_comma = separator_ != ',';
        while (pass_line_end()) {
            const std::string_view raw = read_record(row);
            const auto is_filled = [](const TextRow::Span& cell) { return cell.size > 0; };
            const bool fits = row.cells.size() == width_;
            if (std::ranges::none_of(row.cells, is_filled) && !(keeps_empty_rows_ && fits)) continue;
            if (raw.starts_with('#') && (!fits || separator_ == ' ')) continue;
            if (fits) return raw;
            if (row.cells.size() < width_) fail_width(row, "few");
            if (std::ranges::any_of(std::span(row.cells).subspan(width_), is_filled)) fail_width(row, "many");
            row.cells.resize(width_);
            return raw;
        }
        return std::nullopt;
    }

    [[noreturn]] void fail_width(const TextRow& row, std::string_view fault) const {
        window_.fail(row.line,
                     fmt::format("too {} cells: the row has {} and the header {}", fault, row.cells.size(), width_));
    }

    /// False if no line follows.
    bool pass_line_end() {
        const std::size_t end = window_.find(window_.line_end());
        if (!window_.reaches(end + 1)) return false;
        window_.skip(end + 1, 1);
        return true;
    }

    std::string_view read_record(TextRow& row) {
        row.line = window_.line();
        std::size_t size = window_.find(window_.line_end());
        if (size > 0 && window_.rest()[size - 1] == '\r') --size;
        const bool is_plain = split_plain(window_.rest().substr(0, size), row);
        if (!is_plain) size = split_any(row);
        const std::string_view raw = window_.rest().substr(0, size);
        window_.skip(size, is_plain ? 0 : window_.line_at(size) - row.line);
        return raw;
    }

    /// The quick way, for a line with no quote, apostrophe or space. All of those come before `(` in ASCII.
    bool split_plain(std::string_view line, TextRow& row) const {
        if (width_ == 0) return false;
        row.bytes.assign(line).append(ByteWord::size, '0');
        row.cells.resize(width_);
        TextRow::Span* cell = row.cells.data();
        const TextRow::Span* const last = &row.cells.back();
        const char* const bytes = row.bytes.data();
        const char separator = separator_;
        std::uint32_t start = 0;
        for (std::uint32_t at = 0; at < line.size(); at += ByteWord::size) {
            const ByteWord word(bytes + at);
            std::uint64_t separators = word.marks_of(separator);
            if ((word.marks_below('(') & ~separators) != 0) return false;
            for (; separators != 0; separators &= separators - 1) {
                if (cell == last) return false;
                const std::uint32_t end = at + ByteWord::first_marked(separators);
                *cell++ = {start, end - start};
                start = end + 1;
            }
        }
        *cell = {start, static_cast<std::uint32_t>(line.size()) - start};
        return cell == last;
    }

    /// Returns the record's size.
    std::size_t split_any(TextRow& row) {
        row.bytes.clear();
        row.cells.clear();
        std::vector<TextRow::Span> unpadded;
        std::size_t at = 0;
        for (;; ++at) {
            while ((has(at, ' ') || has(at, '\t')) && !has(at, separator_)) ++at;
            const bool is_quoted = has(at, '"');
            const std::string cell = read_cell(at);
            const bool guards_formula = cell.starts_with('\'') && needs_guard(cell);
            row.cells.push_back(row.store(std::string_view(cell).substr(guards_formula ? 1 : 0)));
            if (separator_ == ' ' && (is_quoted || !cell.empty())) unpadded.push_back(row.cells.back());
            if (!has(at, separator_)) break;
        }
        // Spaces may pad the cells into columns. Where they part just as many cells as are wanted, they do not.
        if (separator_ == ' ' && row.cells.size() != width_) row.cells = std::move(unpadded);
        return at > 0 && has(at - 1, '\r') ? at - 1 : at;
    }

    bool has(std::size_t at, char byte) { return window_.reaches(at) && window_.rest()[at] == byte; }

    std::string read_cell(std::size_t& at) {
        std::string cell = has(at, '"') ? read_quoted(at) : "";
        const std::size_t start = at;
        while (window_.reaches(at) && !has(at, separator_) && !has(at, window_.line_end())) ++at;
        return cell.append(trimmed(window_.rest().substr(start, at - start)));
    }

    std::string read_quoted(std::size_t& at) {
        std::string text;
        const std::size_t opening = at;
        while (true) {
            const std::size_t closing = window_.find('"', ++at);
            if (!window_.reaches(closing)) window_.fail(window_.line_at(opening), "a quote is never closed");
            text += window_.rest().substr(at, closing - at);
            at = closing + 1;
            if (!has(at, '"')) return text;
            text += '"';
        }
    }

    Window& window_;
    char separator_;
    std::size_t width_ = 0;
    std::vector<std::size_t> named_;  ///< The cells that are kept.
    std::vector<std::size_t> lists_;  ///< Among those, the ones that hold names.
    bool keeps_empty_rows_ = false;   ///< A trace of `events` alone is mostly empty rows.
};

}  // namespace

std::unique_ptr<Parser> start_csv(Window& window, const Opening& opening, TableLayout& layout) {
    layout.format = Format::csv;
    return std::make_unique<CsvParser>(window, opening, layout);
}

}  // namespace pmsim::table
