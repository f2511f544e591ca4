#include "formats/text/plain_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/lexical.hpp"
#include "core/text.hpp"

namespace pmsim::plain_text {

std::string aligned(const Grid& grid) {
    std::vector<std::size_t> widths;
    for (const auto& row : grid) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const auto& row : grid) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:{}}", on_one_line(row[i]), widths[i] + 2);
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string indented(std::string_view lines, std::string_view margin) {
    std::string text;
    if (lines.empty()) return text;
    if (lines.ends_with('\n')) lines.remove_suffix(1);
    for (const std::string_view line : split(lines, '\n'))
        text += fmt::format("{}{}\n", line.empty() ? "" : margin, line);
    return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace pmsim::plain_text
