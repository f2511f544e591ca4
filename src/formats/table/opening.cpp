#include <algorithm>

#include "pmsim/core/columns.hpp"

#include "core/text.hpp"
#include "formats/table/parser.hpp"

namespace pmsim::table {
namespace {

/// How much a line looks like a header, when cut at one separator.
struct Likeness {
    std::size_t known_names = 0;
    std::size_t words = 0;
    std::size_t numbers = 0;
    char separator = ',';
};

Likeness likeness_with(std::string_view line, char separator) {
    Likeness found{.separator = separator};
    for (const std::string_view piece : split(line, separator)) {
        std::string cell = lower_case(piece);
        std::erase(cell, '"');
        std::ranges::replace(cell, ',', '.');
        const std::string_view name = trimmed(cell);
        if (find_column(common_columns(), name) != nullptr) ++found.known_names;
        if (!name.empty()) ++(parse_number(name) ? found.numbers : found.words);
    }
    return found;
}

Likeness likeness_of(std::string_view line, std::string_view separators) {
    const auto rank = [](const Likeness& each) { return std::pair(each.known_names, each.words + each.numbers); };
    Likeness best = likeness_with(line, separators.front());
    for (const char separator : separators.substr(1))
        best = std::ranges::max(best, likeness_with(line, separator), {}, rank);
    return best;
}

/// Titles are parted by spaces too, so it takes a row of numbers from well below them to tell.
bool has_spaced_rows(std::span<const std::string_view> lines) {
    constexpr std::size_t depth = 32;
    std::size_t seen = 0;
    std::string_view row;
    for (const std::string_view line : lines) {
        if (trimmed(line).empty() || trimmed(line).starts_with('#')) continue;
        row = line;
        if (++seen == depth) break;
    }
    return likeness_with(row, ' ').numbers > std::max<std::size_t>(likeness_of(row, ",;\t").numbers, 1);
}

/// A title may begin with a bracket too.
bool opens_json(std::string_view text) {
    const std::string_view inside = trimmed(text.substr(1));
    if (text.starts_with('[')) return inside.starts_with('{') || inside.starts_with(']');
    return text.starts_with('{') && (inside.empty() || inside.find_first_of("\"}/") == 0);
}

/// The header is the line that names the most columns of a trace. In a table with none of those it is the last line
/// of words above the first numbers. NumPy writes its header as a comment, which serves if there is no better.
class HeaderSearch {
public:
    explicit HeaderSearch(bool is_spaced) : is_spaced_(is_spaced), separators_(is_spaced ? ",;\t " : ",;\t") {}

    void add_comment(std::string_view text, std::size_t start) {
        const Likeness likeness = likeness_of(text, separators_);
        if (rows_ == 0 && likeness.known_names > 1) commented_ = opening_at(start, likeness);
    }

    void add_line(std::string_view line, std::size_t start) {
        const Likeness likeness = likeness_of(line, separators_);
        const bool is_as_good = likeness.known_names == most_known_ && rows_ == 0 && likeness.words > 0;
        if (likeness.numbers > likeness.known_names) {
            if (header_ || commented_) ++rows_;
        } else if (likeness.known_names > most_known_ || is_as_good) {
            header_ = opening_at(start, likeness);
            most_known_ = likeness.known_names;
            rows_ = 0;
        }
    }

    [[nodiscard]] bool has_seen_only_titles() const { return most_known_ < 2 && rows_ == 0; }
    /// Titles may hold numbers as well, so one row of them settles nothing.
    [[nodiscard]] bool is_settled() const { return rows_ > 4; }
    [[nodiscard]] std::optional<Opening> best() const { return most_known_ == 0 && commented_ ? commented_ : header_; }

private:
    [[nodiscard]] Opening opening_at(std::size_t start, const Likeness& header) const {
        return {start, false, header.separator, is_spaced_ ? ' ' : header.separator};
    }

    bool is_spaced_;
    std::string_view separators_;
    std::optional<Opening> header_;
    std::optional<Opening> commented_;
    std::size_t most_known_ = 0;
    std::size_t rows_ = 0;  ///< Lines of numbers since the header.
};

}  // namespace

bool is_unnamed(std::string_view name) {
    constexpr std::string_view stand_in = "Unnamed: ";
    return name.empty() || (name.starts_with(stand_in) && parse_number(name.substr(stand_in.size())));
}

std::optional<Opening> find_opening(std::string_view text, char line_end) {
    const std::vector<std::string_view> lines = split(text, line_end);
    HeaderSearch search(has_spaced_rows(lines));
    for (const std::string_view line : lines) {
        const std::string_view content = trimmed(line);
        const auto start = static_cast<std::size_t>(line.data() - text.data());
        if (content.starts_with('#')) {
            search.add_comment(content.substr(1), start + line.find('#') + 1);
        } else if (!content.empty()) {
            if (search.has_seen_only_titles() && opens_json(trimmed(text.substr(start)))) return Opening{start, true};
            search.add_line(line, start);
        }
        if (search.is_settled()) break;
    }
    return search.best();
}

}  // namespace pmsim::table
