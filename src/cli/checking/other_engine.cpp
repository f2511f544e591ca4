#include "cli/checking/other_engine.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <sys/wait.h>

#include "pmsim/core/error.hpp"

namespace pmsim::cli {
namespace {

/// Turns each `{}` into a variable, so that the shell never parses the path, whatever quotes stand round the braces.
std::string with_variable(std::string_view command) {
    std::string script;
    char quote = 0;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const char letter = command[i];
        if (command.substr(i).starts_with("{}")) {
            const std::string closing = quote == 0 ? "" : std::string(1, quote);
            script += closing + R"("$pmsim_scenario")" + closing;
            ++i;
            continue;
        }
        script += letter;
        if (letter == '\\' && quote != '\'' && i + 1 < command.size()) {
            script += command[++i];
        } else if (letter == quote) {
            quote = 0;
        } else if (quote == 0 && (letter == '\'' || letter == '"')) {
            quote = letter;
        }
    }
    return script;
}

std::FILE* start_shell(const std::string& command, const std::string& scenario) {
    const std::string path = scenario.starts_with('-') ? "./" + scenario : scenario;
    const std::string script =
        fmt::format("pmsim_scenario={}; exec </dev/null; {}", as_shell_word(path), with_variable(command));
    std::FILE* const output = popen(script.c_str(), "r");
    if (output == nullptr) throw Error("--exec: cannot start it: " + std::generic_category().message(errno));
    return output;
}

}  // namespace

std::string as_shell_word(const std::string& text) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (!text.empty() && text.find_first_not_of(plain) == std::string::npos) return text;
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return word + "'";
}

OtherEngine::OtherEngine(const std::string& command, const std::string& scenario)
    : output_(start_shell(command, scenario)) {}

OtherEngine::~OtherEngine() {
    if (output_ != nullptr) pclose(output_);
}

std::size_t OtherEngine::read(std::span<char> buffer) { return std::fread(buffer.data(), 1, buffer.size(), output_); }

std::optional<std::string> OtherEngine::finish() {
    const bool is_cut_off = std::feof(output_) == 0;
    const int status = pclose(std::exchange(output_, nullptr));
    if (status == 0 || is_cut_off) return std::nullopt;
    if (WIFSIGNALED(status)) return fmt::format("the command was ended by signal {}", WTERMSIG(status));
    return fmt::format("the command exited with status {}", WEXITSTATUS(status));
}

}  // namespace pmsim::cli
