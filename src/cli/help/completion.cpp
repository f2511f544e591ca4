#include <algorithm>

#include <fmt/format.h>

#include "cli/help/help.hpp"

namespace pmsim::cli {
namespace {

std::string with_separator(std::string list, char from, char to) {
    std::ranges::replace(list, from, to);
    return list;
}

std::string option_names(std::span<const Option> options) {
    std::string names = "--help";
    for (const Option& option : options) {
        if (!is_positional(option)) names += " " + with_separator(option.names, ',', ' ');
    }
    return names;
}

/// An option whose value is shown as "csv|json" offers those words.
std::string command_cases(const Subcommand& command) {
    std::string cases;
    for (const Option& option : command.options) {
        if (option.value_name.find('|') == std::string::npos) continue;
        cases +=
            fmt::format("        '{} {} '*) words='{}' ;;\n", command.name,
                        option.names.substr(option.names.rfind(',') + 1), with_separator(option.value_name, '|', ' '));
    }
    return cases + fmt::format("        '{} '*' -') words='{}' ;;\n", command.name, option_names(command.options));
}

constexpr std::string_view completion_form =
    R"(# Bash completion for pmsim. Where it offers no word, the shell offers files.
_pmsim() {{
    local command=${{COMP_WORDS[1]}} current=$2 previous=$3 words=
    ((COMP_CWORD > 1)) || command=
    # The shell splits --format=csv into three words.
    [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    case "$command $previous ${{current:0:1}}" in
        ' '*' -') words='{}' ;;
        ' '*) words='{}' ;;
{}        'example example '*) words=$("$1" example 2>/dev/null | cut -d ' ' -f 1) ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -o bashdefault -F _pmsim pmsim
)";

}  // namespace

std::string bash_completion(std::span<const Option> options, std::span<const Subcommand> commands) {
    std::string names;
    std::string cases;
    for (const Subcommand& command : commands) {
        names += (names.empty() ? "" : " ") + command.name;
        cases += command_cases(command);
    }
    return fmt::format(completion_form, option_names(options), names, cases);
}

}  // namespace pmsim::cli
