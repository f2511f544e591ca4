#include <algorithm>
#include <string>
#include <string_view>

#include "formats/hltas/hltas.hpp"

namespace pmsim {

std::string script_text_over(std::string_view original, const ScriptPlan& edited) {
    const ParsedScript before = parse_script(original, "the script");
    const ScriptLines& lines = edited.script().lines;
    const std::string_view usual_end = original.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
    std::string text;
    const auto add = [&](std::string_view line) {
        if (!text.empty() && !text.ends_with('\n')) text += usual_end;
        text += line;
    };
    std::size_t old_position = 0;
    std::size_t position = 0;
    for (std::uint32_t number = 1; !original.empty(); ++number) {
        const std::string_view bytes = original.substr(0, std::min(original.find('\n'), original.size() - 1) + 1);
        original.remove_prefix(bytes.size());
        if (old_position == before.line_numbers.size() || before.line_numbers[old_position] != number) {
            add(bytes);
            continue;
        }
        const ScriptLine old_line = before.script.lines[old_position++];
        for (; position < lines.size() && edited.line_number(position) <= number; ++position)
            add(lines[position] == old_line ? std::string(bytes) : script_line_text(lines[position]).append(usual_end));
    }
    return text;
}

}  // namespace pmsim
