#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "formats/table/json_object.hpp"
#include "formats/table/parser.hpp"
#include "formats/text/json.hpp"

namespace pmsim::table {
namespace {

constexpr std::size_t not_found = std::string_view::npos;

Cell preamble_cell(const JsonField& field) {
    const std::optional<double> number = field.is_string ? std::nullopt : parse_number(field.text);
    return number ? Cell(*number) : Cell(field.text);
}

/// Walks the punctuation between rows, and hands each row to the library.
class JsonParser final : public Parser {
public:
    JsonParser(Window& window, TableLayout& layout) : window_(window) {
        if (take('[')) {
            shape_ = Shape::list;
        } else if (const JsonObject start = peek() ? read_json_object(window_, true) : JsonObject{}; start.list) {
            shape_ = Shape::document;
            window_.skip(start.size);
            layout.list = *start.list;
            for (const JsonField& field : start.fields) {
                if (field.key != "version") layout.preamble.push_back({field.key, preamble_cell(field)});
            }
        }
        layout.format = shape_ == Shape::lines ? Format::jsonl : Format::json;
        if (peek() != '{') return;
        for (const JsonField& field : read_json_object(window_, false).fields) {
            prefixes_.push_back((prefixes_.empty() ? "{" : ", ") + json_string(field.key) + ": ");
            names_.push_back(field.key);
        }
        layout.columns = names_;
        kinds_.resize(names_.size());
    }

    std::optional<std::string_view> next(TextRow& row) override {
        ended_ = ended_ || !reach_row();
        if (ended_) return std::nullopt;
        row.line = window_.line();
        row.cells.resize(names_.size());
        const std::size_t quick_size = read_as_written(row);
        const std::size_t size = quick_size != not_found ? quick_size : read_any(row);
        const std::string_view raw = window_.rest().substr(0, size);
        window_.skip(size, quick_size != not_found ? 0 : window_.line_at(size) - row.line);
        has_rows_ = true;
        return raw;
    }

    [[nodiscard]] bool is_string(std::size_t column) const override { return kinds_[column] == Kind::string; }

private:
    enum class Shape : std::uint8_t { lines, list, document };
    enum class Kind : std::uint8_t { other, string };

    /// The next byte that is not white space.
    std::optional<char> peek() {
        for (; window_.reaches(0); window_.skip(1)) {
            const char byte = window_.rest().front();
            if (byte != ' ' && byte != '\n' && byte != '\r' && byte != '\t') return byte;
        }
        return std::nullopt;
    }

    bool take(char byte) {
        if (peek() != byte) return false;
        window_.skip(1);
        return true;
    }

    [[noreturn]] void fail_expecting(std::string_view expected) {
        const std::string_view line = window_.rest().substr(0, window_.rest().find('\n'));
        const std::string found = line.empty() ? "the end of the file" : in_quotes(trimmed(line));
        window_.fail(window_.line(), fmt::format("not valid JSON: expected {}, found {}", expected, found));
    }

    /// False at the end of the rows.
    bool reach_row() {
        if (shape_ != Shape::lines && take(']')) {
            if (shape_ == Shape::document) window_.skip(read_json_ending(window_));
            if (peek()) fail_expecting("the end of the file");
            return false;
        }
        if (shape_ == Shape::lines && !peek()) return false;
        const std::uint64_t line = window_.line();
        const bool has_comma = has_rows_ && take(',');
        if (has_comma && (shape_ == Shape::lines || peek() == ']')) {
            window_.fail(line, "a trailing comma, which JSON does not allow");
        }
        if (has_rows_ && !has_comma && shape_ != Shape::lines) fail_expecting("',' or ']'");
        if (peek() != '{') fail_expecting("a row in braces");
        return true;
    }

    /// The quick way, for a row laid out as `TableWriter` does it. Returns its size. It is flattened because in so
    /// large a unit GCC gives up inlining `starts_with`.
    [[gnu::flatten]] std::size_t read_as_written(TextRow& row) {
        // A whole document may be one line, so this looks no further than is at hand.
        constexpr std::size_t longest = 4096;
        window_.reaches(longest);
        const std::string_view text = window_.rest().substr(0, longest);
        row.bytes.clear();
        std::size_t at = 0;
        for (std::size_t i = 0; i < prefixes_.size(); ++i) {
            if (!text.substr(at).starts_with(prefixes_[i])) return not_found;
            at += prefixes_[i].size();
            const std::size_t size = read_plain_value(text.substr(at), row, row.cells[i]);
            if (size == 0) return not_found;
            kinds_[i] = text[at] == '"' ? Kind::string : Kind::other;
            at += size;
        }
        return at > 0 && text.substr(at).starts_with('}') ? at + 1 : not_found;
    }

    /// A number, or a string or a list of strings with no escapes. Returns its size, or 0 for anything else.
    static std::size_t read_plain_value(std::string_view text, TextRow& row, TextRow::Span& cell) {
        if (!text.starts_with('['))
            return text.starts_with('"') ? read_plain_string(text, row, cell) : read_digits(text, row, cell);
        cell = row.store("");
        std::size_t at = 1;
        while (!text.substr(at).starts_with(']')) {
            if (at > 1) {
                if (!text.substr(at).starts_with(", ")) return 0;
                at += 2;
                row.bytes += '|';
            }
            TextRow::Span item;
            const std::size_t size = read_plain_string(text.substr(at), row, item);
            if (size == 0) return 0;
            at += size;
        }
        cell.size = static_cast<std::uint32_t>(row.bytes.size()) - cell.start;
        return at + 1;
    }

    static std::size_t read_plain_string(std::string_view text, TextRow& row, TextRow::Span& cell) {
        if (!text.starts_with('"')) return 0;
        const std::size_t end = text.find_first_of("\"\\\n", 1);
        if (end == not_found || text[end] != '"') return 0;
        cell = row.store(text.substr(1, end - 1));
        return end + 1;
    }

    static std::size_t read_digits(std::string_view text, TextRow& row, TextRow::Span& cell) {
        std::size_t size = 0;
        while (size < text.size() && text[size] >= '-' && text[size] <= '9') ++size;
        cell = row.store(text.substr(0, size));
        return size;
    }

    std::size_t read_any(TextRow& row) {
        JsonObject object = read_json_object(window_, false);
        const bool is_in_order = std::ranges::equal(object.fields, names_, {}, &JsonField::key);
        if (!is_in_order) std::ranges::sort(object.fields, {}, &JsonField::key);
        row.bytes.clear();
        for (std::size_t i = 0; i < names_.size(); ++i) {
            const auto field = is_in_order ? object.fields.begin() + static_cast<std::ptrdiff_t>(i)
                                           : std::ranges::lower_bound(object.fields, names_[i], {}, &JsonField::key);
            if (field == object.fields.end() || field->key != names_[i]) {
                window_.fail(row.line, fmt::format("too few cells: the row has no {}", in_quotes(names_[i])));
            }
            row.cells[i] = row.store(field->text);
            kinds_[i] = field->is_string ? Kind::string : Kind::other;
        }
        return object.size;
    }

    Window& window_;
    Shape shape_ = Shape::lines;
    std::vector<std::string> names_;
    std::vector<std::string> prefixes_;
    std::vector<Kind> kinds_;  ///< Of the last row's cells.
    bool has_rows_ = false;
    bool ended_ = false;
};

}  // namespace

std::unique_ptr<Parser> start_json(Window& window, TableLayout& layout) {
    if (std::unique_ptr<Parser> by_column = start_json_columns(window, layout)) return by_column;
    return std::make_unique<JsonParser>(window, layout);
}

}  // namespace pmsim::table
