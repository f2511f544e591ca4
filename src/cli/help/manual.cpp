#include <fmt/format.h>

#include "cli/help/help.hpp"

namespace pmsim::cli {
namespace {

/// Left alone, roff would print dashes and quotes that a shell does not take, and obey a leading dot.
std::string roff(std::string_view text) {
    std::string escaped = text.starts_with('.') ? "\\&" : "";
    for (const char letter : text) {
        switch (letter) {
            case '\\': escaped += "\\e"; break;
            case '-': escaped += "\\-"; break;
            case '\'': escaped += "\\(aq"; break;
            default: escaped += letter;
        }
    }
    return escaped;
}

std::string option_words(const Option& option) {
    std::string words = fmt::format("\\f{}{}\\fR", is_positional(option) ? 'I' : 'B', roff(option.names));
    if (!option.value_name.empty()) words += fmt::format(" \\fI{}\\fR", roff(option.value_name));
    if (std::holds_alternative<std::vector<std::string>*>(option.target)) words += "...";
    return words;
}

std::string option_list(std::span<const Option> options) {
    std::string text;
    for (const Option& option : options) text += fmt::format(".TP\n{}\n{}\n", option_words(option), roff(option.help));
    return text;
}

std::string example_block(std::string_view line) { return fmt::format(".PP\nExample:\n.IP\n{}\n", roff(line)); }

std::string command_section(const Subcommand& command) {
    std::string usage;
    for (const Option& option : command.options) {
        if (option.required)
            usage += " " + option_words(option);
        else if (is_positional(option))
            usage += fmt::format(" [{}]", option_words(option));
    }
    return fmt::format(".SS pmsim {}{}\n{}.\n{}{}", roff(command.name), usage, roff(command.summary),
                       option_list(command.options), example_block(command.example));
}

constexpr std::string_view manual_form = R"(.TH PMSIM 1 "" "pmsim {version}" "User Commands"
.nh
.ad l
.SH NAME
pmsim \- {summary}
.SH SYNOPSIS
\fBpmsim\fR \fICOMMAND\fR [\fIARGUMENT\fR]...
.SH DESCRIPTION
pmsim loads a JSON scenario (a world, a player and some input), steps a game's movement rules, and writes a trace of
every frame. Data goes to standard output, and messages to standard error.
\fBpmsim schema \-\-markdown\fR lists every key, cvar, column and event.
{example}.SH OPTIONS
.TP
\fB\-h,\-\-help\fR
Print the list of commands or, after a command, its options
{options}{commands}.SH EXIT STATUS
.TP
0
Success, or no difference
.TP
1
A difference, or a failed test
.TP
2
Bad input or usage
.TP
130
Interrupted
.SH SEE ALSO
The full manual is in \fIshare/doc/pmsim\fR, under the prefix where pmsim is installed.
)";

}  // namespace

std::string manual_page(std::span<const Option> options, std::span<const Subcommand> commands) {
    std::string sections = ".SH COMMANDS\n";
    for (const Topic& topic : by_topic(commands)) {
        for (const Subcommand* command : topic.commands) sections += command_section(*command);
    }
    return fmt::format(fmt::runtime(manual_form), fmt::arg("version", PMSIM_VERSION),
                       fmt::arg("summary", roff(program_summary)), fmt::arg("example", example_block(program_example)),
                       fmt::arg("options", option_list(options)), fmt::arg("commands", sections));
}

}  // namespace pmsim::cli
