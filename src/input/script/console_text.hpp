#pragma once

#include <array>
#include <string>
#include <string_view>

#include "pmsim/core/settings.hpp"

// How the game's console divides a line.
namespace pmsim {

struct ConsoleCommand {
    std::string_view text;  ///< As written.
    std::string name;       ///< In lower case. Empty if there is no command.
    std::size_t argument_count = 0;
    std::array<std::string_view, 3> arguments;  ///< The first few, without their quotes.
};

/// Takes what comes before the next semicolon from the start of `text`. A comment ends the whole of it.
ConsoleCommand take_command(std::string_view& text);

/// The commands of `line`, with these cvars set last and nowhere else.
std::string with_cvars(std::string_view line, const Values& cvars);

}  // namespace pmsim
