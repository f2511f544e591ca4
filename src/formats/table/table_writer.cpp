#include "pmsim/formats/table_writer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/lexical.hpp"
#include "formats/text/decimal.hpp"
#include "formats/text/json.hpp"

namespace pmsim {
namespace {

constexpr std::size_t flush_size = 1 << 16;

[[gnu::noinline]] std::string csv_text(std::string_view text) {
    const bool is_quoted =
        text.find_first_of(",\"\r\n\t") != std::string_view::npos || text.starts_with(' ') || text.ends_with(' ');
    std::string cell = std::string(is_quoted ? "\"" : "") + (needs_guard(text) ? "'" : "");
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return is_quoted ? cell + '"' : cell;
}

[[gnu::noinline]] void grow(std::vector<char>& buffer, std::size_t size) { buffer.resize(size); }

}  // namespace

TableWriter::TableWriter(ByteSink sink, const TableLayout& layout) : sink_(std::move(sink)), format_(layout.format) {
    for (const std::string& name : layout.columns) {
        if (format_ == Format::csv) {
            cell(name);
        } else {
            prefixes_.push_back((prefixes_.empty() ? "{" : ", ") + json_string(name) + ": ");
        }
    }
    if (format_ == Format::csv) end_row();
    if (format_ == Format::json) {
        Record preamble{{"version", std::uint64_t{format_version}}};
        preamble.insert(preamble.end(), layout.preamble.begin(), layout.preamble.end());
        const std::string object = json_line(preamble);
        append(object.substr(0, object.rfind('}')) + ", " + json_string(layout.list) + ": [");
    }
}

char* TableWriter::reserve(std::size_t size) {
    if (buffer_.size() - used_ < size) [[unlikely]]
        grow(buffer_, 2 * (used_ + size));
    return buffer_.data() + used_;
}

// Inlined, the copy of a short constant is a single store.
[[gnu::always_inline]] inline void TableWriter::append(std::string_view text) {
    end_at(std::ranges::copy(text, reserve(text.size())).out);
}

char* TableWriter::begin_cell(std::size_t size) {
    const std::size_t column = column_++;
    if (format_ == Format::csv) {
        char* out = reserve(size + 1);
        if (column > 0) *out++ = ',';
        return out;
    }
    if (format_ == Format::json && column == 0) append(has_rows_ ? ",\n" : "\n");
    const std::string& prefix = prefixes_.at(column);
    return std::ranges::copy(prefix, reserve(prefix.size() + size)).out;
}

void TableWriter::cell(float value) {
    std::isfinite(value) ? end_at(write_decimal(begin_cell(longest_decimal), value)) : cell(std::monostate{});
}

void TableWriter::cells(std::span<const float> values) {
    if (format_ != Format::csv || column_ == 0) {
        for (const float value : values) cell(value);
        return;
    }
    char* out = reserve(values.size() * (longest_decimal + 1));
    for (const float value : values) {
        *out++ = ',';
        if (value == 0) {
            *out++ = '0';
        } else if (std::isfinite(value)) {
            out = write_decimal(out, value);
        }
    }
    column_ += values.size();
    end_at(out);
}

void TableWriter::cell(double value) {
    std::isfinite(value) ? end_at(write_decimal(begin_cell(longest_decimal), value)) : cell(std::monostate{});
}

void TableWriter::cell(std::uint64_t value) { end_at(write_decimal(begin_cell(longest_decimal), value)); }

[[gnu::noinline]] void TableWriter::cell(std::string_view text) {
    end_at(begin_cell(0));
    if (format_ != Format::csv) {
        append(text.empty() ? "\"\"" : json_string(text));
    } else if (!text.empty()) {
        append(csv_text(text));
    }
}

void TableWriter::cell(std::monostate /*empty*/) {
    end_at(begin_cell(0));
    if (format_ != Format::csv) append("null");
}

void TableWriter::literal_cell(std::string_view json) {
    if (format_ == Format::csv) {
        cell(json);
    } else {
        end_at(begin_cell(0));
        append(json);
    }
}

void TableWriter::any_cell(const Cell& value) {
    std::visit([this](const auto& held) { cell(held); }, value);
}

void TableWriter::names_cell(std::uint32_t bits, std::span<const std::string_view> names) {
    const bool csv = format_ == Format::csv;
    end_at(begin_cell(0));
    if (!csv) append(bits != 0 ? "[\"" : "[");
    while (bits != 0) {
        append(names[std::countr_zero(bits)]);
        bits &= bits - 1;
        if (bits != 0) append(csv ? "|" : "\", \"");
        if (bits == 0 && !csv) append("\"");
    }
    if (!csv) append("]");
}

void TableWriter::end_row() {
    append(format_ == Format::csv ? "\n" : (format_ == Format::json ? "}" : "}\n"));
    column_ = 0;
    has_rows_ = true;
    if (used_ >= flush_size) flush();
}

void TableWriter::row(std::span<const Cell> cells) {
    for (const Cell& value : cells) any_cell(value);
    end_row();
}

void TableWriter::row(const Record& record) {
    for (const NamedCell& field : record) any_cell(field.value);
    end_row();
}

void TableWriter::flush() {
    if (used_ > 0) sink_({buffer_.data(), std::exchange(used_, 0)});
}

void TableWriter::finish() {
    if (format_ == Format::json) append("\n]}\n");
    flush();
}

std::string json_line(const Record& record) {
    std::string line;
    TableLayout layout{Format::jsonl};
    for (const NamedCell& field : record) layout.columns.push_back(field.name);
    TableWriter writer([&](std::string_view bytes) { line += bytes; }, layout);
    writer.row(record);
    writer.finish();
    return line;
}

}  // namespace pmsim
