#pragma once

#include <string>
#include <string_view>

namespace pmsim {

/// The text as one word of a shell command, in quotes if it needs them.
std::string as_shell_word(const std::string& text);

/// A script for `sh` in which each `{}` of `command` is `path`, as one argument. Throws an `Error` if the path needs
/// quotes and `command` would hand it to a second shell, which would split it or run it.
std::string script_with_path(std::string_view command, const std::string& path);

}  // namespace pmsim
