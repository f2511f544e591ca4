#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "input/script/script.hpp"

namespace pmsim {

/// A script, and where its file had each line.
struct ParsedScript {
    Script script;
    LineNumbers line_numbers;
    std::vector<std::string> objections;  ///< As in `ScriptSource`.
};

/// Throws an `Error` with `file`, the line and what was expected. Bytes that are not UTF-8 become U+FFFD.
ParsedScript parse_script(std::string_view text, std::string_view file);

/// Reads a script and makes it ready to play. Errors name the file; the plan's warnings do not.
std::shared_ptr<const ScriptPlan> load_script(const std::filesystem::path& file);

/// The text of a script, in the strict form that Bunnymod XT reads. Parsing it gives the same script.
std::string script_text(const Script& script);
/// One line of it, without its end.
std::string script_line_text(const ScriptLine& line);

/// The text `original` with the lines of `edited`, each of which has the number of the one that it was made from. The
/// header, the blank lines, and each line that is unchanged keep their bytes.
std::string script_text_over(std::string_view original, const ScriptPlan& edited);

}  // namespace pmsim
