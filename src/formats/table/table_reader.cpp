#include "formats/table/table_reader.hpp"

#include <algorithm>
#include <utility>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "formats/table/parser.hpp"
#include "formats/text/files.hpp"

namespace pmsim {

struct TableReader::State {
    table::Window window;
    TableLayout layout;
    std::unique_ptr<table::Parser> parser;
    TextRow row;
    std::string_view raw;
};

TableReader::TableReader(const std::filesystem::path& file) : TableReader(open_bytes(file), display_name(file)) {}

TableReader::TableReader(ByteSource source, std::string name)
    : state_(std::make_unique<State>(State{{std::move(source), std::move(name)}})) {
    table::Window& window = state_->window;
    // JSON Lines with no rows is an empty file.
    const std::optional<table::Opening> opening = trimmed(window.rest()).empty()
                                                      ? table::Opening{.is_json = true}
                                                      : table::find_opening(window.rest(), window.line_end());
    if (!opening) window.fail(1, "expected a header that names the columns, such as frame,x,y,z");
    window.skip(opening->start);
    state_->parser = opening->is_json ? table::start_json(window, state_->layout)
                                      : table::start_csv(window, *opening, state_->layout);
}

TableReader::TableReader(TableReader&&) noexcept = default;
TableReader& TableReader::operator=(TableReader&&) noexcept = default;
TableReader::~TableReader() = default;

const std::string& TableReader::name() const { return state_->window.name(); }

const TableLayout& TableReader::layout() const { return state_->layout; }

std::optional<std::size_t> TableReader::find_column(std::string_view column) const {
    auto found = std::ranges::find(columns(), column);
    if (found == columns().end()) {
        found = std::ranges::find_if(columns(), [&](const auto& other) { return equal_ignoring_case(other, column); });
    }
    if (found == columns().end()) return std::nullopt;
    return found - columns().begin();
}

bool TableReader::next() {
    const std::optional<std::string_view> raw = state_->parser->next(state_->row);
    state_->raw = raw.value_or("");
    return raw.has_value();
}

const TextRow& TableReader::row() const { return state_->row; }

bool TableReader::is_string(std::size_t column) const { return state_->parser->is_string(column); }

std::optional<double> TableReader::number(std::size_t column) const {
    if (text(column).empty()) return std::nullopt;
    const std::optional<double> value = row().number<double>(column);
    if (!value) throw Error(name() + ": " + row().not_a_number(column, columns()[column]));
    return value;
}

std::string_view TableReader::raw() const { return state_->raw; }

void TableReader::fail(std::string_view message) const { state_->window.fail(row().line, message); }

}  // namespace pmsim
