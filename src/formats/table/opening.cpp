#include <algorithm>

#include "pmsim/core/columns.hpp"
#include "pmsim/core/text.hpp"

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

Likeness likeness_of(std::string_view line) {
    return std::max({likeness_with(line, ','), likeness_with(line, ';'), likeness_with(line, '\t')},
                    [](const Likeness& a, const Likeness& b) {
                        return std::pair(a.known_names, a.words + a.numbers) <
                               std::pair(b.known_names, b.words + b.numbers);
                    });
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
    void add_comment(std::string_view text, std::size_t start) {
        const Likeness likeness = likeness_of(text);
        if (rows_ == 0 && likeness.known_names > 1) commented_ = {start, false, likeness.separator};
    }

    void add_line(std::string_view line, std::size_t start) {
        const Likeness likeness = likeness_of(line);
        const bool is_as_good = likeness.known_names == most_known_ && rows_ == 0 && likeness.words > 0;
        if (likeness.numbers > likeness.known_names) {
            if (header_ || commented_) ++rows_;
        } else if (likeness.known_names > most_known_ || is_as_good) {
            header_ = {start, false, likeness.separator};
            most_known_ = likeness.known_names;
            rows_ = 0;
        }
    }

    [[nodiscard]] bool has_seen_only_titles() const { return most_known_ < 2 && rows_ == 0; }
    /// Titles may hold numbers as well, so one row of them settles nothing.
    [[nodiscard]] bool is_settled() const { return rows_ > 4; }
    [[nodiscard]] std::optional<Opening> best() const { return most_known_ == 0 && commented_ ? commented_ : header_; }

private:
    std::optional<Opening> header_;
    std::optional<Opening> commented_;
    std::size_t most_known_ = 0;
    std::size_t rows_ = 0;  ///< Lines of numbers since the header.
};

}  // namespace

std::optional<Opening> find_opening(std::string_view text, char line_end) {
    HeaderSearch search;
    for (const std::string_view line : split(text, line_end)) {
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
