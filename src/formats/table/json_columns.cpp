#include <algorithm>

#include <fmt/format.h>

#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/table/json_object.hpp"
#include "formats/table/parser.hpp"

namespace pmsim::table {
namespace {

/// Whether it begins as `{"frame": {"0":` does, with a column whose cells are keyed by their row's number.
bool begins_with_column(std::string_view text) {
    std::string start(text.substr(0, 1024));
    std::erase_if(start, [](unsigned char letter) { return letter <= ' '; });
    const std::vector<std::string_view> pieces = split(start, '"');
    return pieces.size() > 4 && pieces[0] == "{" && pieces[2] == ":{" && parse_whole(pieces[3]);
}

/// No row is whole until the last column has been read, so it holds them all.
class JsonColumnsParser final : public Parser {
public:
    JsonColumnsParser(Window& window, TableLayout& layout) : line_(window.line()) {
        window.hold_whole_file();
        JsonObject table = read_json_object(window, false);
        for (window.skip(table.size); window.reaches(0); window.skip(window.rest().size())) {
            if (!trimmed(window.rest()).empty())
                window.fail(window.line(), "not valid JSON: expected the end of the file");
        }
        rows_ = table.fields.front().members.size();
        for (JsonField& column : table.fields) {
            if (column.members.size() != rows_) {
                window.fail(line_, fmt::format("the column {} has {} cells and the first column {}",
                                               in_quotes(column.key), column.members.size(), rows_));
            }
            if (is_unnamed(column.key)) continue;
            layout.columns.push_back(column.key);
            columns_.push_back(std::move(column));
        }
        layout.format = Format::json;
    }

    std::optional<std::string_view> next(TextRow& row) override {
        if (next_ == rows_) return std::nullopt;
        row = {.line = line_};
        for (const JsonField& column : columns_) {
            const JsonField::Member& cell = column.members[next_];
            row.cells.push_back(row.store(std::string_view(column.text).substr(cell.start, cell.size)));
        }
        ++next_;
        return "";
    }

    [[nodiscard]] bool is_string(std::size_t column) const override {
        return columns_[column].members[next_ - 1].is_string;
    }

private:
    std::uint64_t line_;
    std::vector<JsonField> columns_;
    std::size_t rows_ = 0;
    std::size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Parser> start_json_columns(Window& window, TableLayout& layout) {
    return begins_with_column(window.rest()) ? std::make_unique<JsonColumnsParser>(window, layout) : nullptr;
}

}  // namespace pmsim::table
