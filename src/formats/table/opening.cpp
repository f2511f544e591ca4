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

}  // namespace

// The header is the line that names the most columns of a trace. In a table with none of those it is the last line of
// words above the first numbers. NumPy writes its header as a comment, which serves if there is no better.
std::optional<Opening> find_opening(std::string_view text, char line_end) {
    std::optional<Opening> header;
    std::optional<Opening> commented;
    std::size_t most_known = 0;
    bool has_rows = false;
    for (const std::string_view line : split(text, line_end)) {
        const std::string_view content = trimmed(line);
        const auto start = static_cast<std::size_t>(line.data() - text.data());
        if (content.starts_with('#')) {
            const Likeness likeness = likeness_of(content.substr(1));
            if (!has_rows && likeness.known_names > 1)
                commented = {start + line.find('#') + 1, false, likeness.separator};
            continue;
        }
        if (content.empty()) continue;
        if (most_known == 0 && !has_rows && opens_json(trimmed(text.substr(start)))) return Opening{start, true};

        const Likeness likeness = likeness_of(line);
        if (likeness.numbers > likeness.known_names) {
            if (most_known > 0) break;
            has_rows = header || commented;
        } else if (likeness.known_names > most_known || (most_known == 0 && !has_rows && likeness.words > 0)) {
            header = Opening{start, false, likeness.separator};
            most_known = likeness.known_names;
        }
    }
    return most_known == 0 && commented ? commented : header;
}

}  // namespace pmsim::table
