#include "input/script/console_text.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "input/script/decimal.hpp"

namespace pmsim {
namespace {

/// Takes a word, or a text in double quotes, from the start of `text`.
std::string_view take_console_word(std::string_view& text) {
    const bool is_quoted = text.starts_with('"');
    if (is_quoted) text.remove_prefix(1);
    std::string_view word = text.substr(0, text.find_first_of(is_quoted ? "\"" : " \t;\""));
    if (!is_quoted) word = word.substr(0, word.find("//"));
    text.remove_prefix(std::min(word.size() + (is_quoted ? 1 : 0), text.size()));
    return word;
}

}  // namespace

ConsoleCommand take_command(std::string_view& text) {
    const std::string_view start = text = trimmed(text);
    ConsoleCommand command;
    while (!text.empty() && !text.starts_with(';') && !text.starts_with("//")) {
        const std::string_view word = take_console_word(text);
        if (command.text.empty()) {
            command.name = lower_case(word);
        } else if (command.argument_count++ < command.arguments.size()) {
            command.arguments[command.argument_count - 1] = word;
        }
        command.text = start.substr(0, start.size() - text.size());
        text = trimmed(text);
    }
    text.remove_prefix(text.starts_with(';') ? 1 : text.size());
    return command;
}

std::string with_cvars(std::string_view line, const Values& cvars) {
    std::string commands;
    const auto add = [&](std::string_view command) {
        commands.append(commands.empty() ? "" : ";").append(command);
        // An open quote would swallow what follows.
        if (std::ranges::count(command, '"') % 2 != 0) commands += '"';
    };
    while (!line.empty()) {
        const ConsoleCommand command = take_command(line);
        if (!command.text.empty() && !cvars.number(command.name)) add(command.text);
    }
    for (const auto& [name, value] : cvars.entries()) add(name + " " + console_decimal(value.x));
    return commands;
}

}  // namespace pmsim
