#include "analysis/checking/shell_command.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/lexical.hpp"
#include "core/text.hpp"

namespace pmsim {
namespace {

constexpr std::string_view placeholder = "{}";
/// These join their arguments into a command for a shell.
constexpr auto shell_starters = std::to_array<std::string_view>({"eval", "ssh", "su", "watch", "parallel"});
constexpr auto shells = std::to_array<std::string_view>({"sh", "bash", "dash", "ksh", "zsh"});

bool is_plain(std::string_view text) {
    const auto is_inert = [](char letter) {
        return is_name_part(letter) || std::string_view("-./+,:@%").find(letter) != std::string_view::npos;
    };
    return !text.empty() && std::ranges::all_of(text, is_inert);
}

/// Reads a command as the shell would, far enough to know the quotes round each `{}` and what its word is for.
class PathPlacer {
public:
    PathPlacer(std::string_view command, std::string_view stand_in, bool is_quoted)
        : stand_in_(stand_in), is_quoted_(is_quoted) {
        while (!command.empty()) command.remove_prefix(read(command));
        end_command();
    }

    [[nodiscard]] const std::string& script() const { return script_; }
    [[nodiscard]] bool is_parsed_twice() const { return has_path_ && is_parsed_twice_; }

private:
    /// The whole command, or one in `$( )`, `( )` or backquotes.
    struct Level {
        char closer = 0;
        char quote = 0;
        std::string word;  ///< Less its quotes.
        std::string last_word;
        bool word_has_path = false;
        bool has_path = false;
    };

    /// Returns how many letters it took.
    std::size_t read(std::string_view rest) {
        Level& level = levels_.back();
        if (rest.starts_with(placeholder)) {
            const std::string closing(is_quoted_ && level.quote != 0 ? 1 : 0, level.quote);
            script_.append(closing).append(stand_in_).append(closing);
            has_path_ = level.has_path = level.word_has_path = true;
            return placeholder.size();
        }
        const bool is_pair = level.quote != '\'' && (rest.starts_with('\\') || rest.starts_with("$("));
        const std::string_view piece = rest.substr(0, is_pair ? 2 : 1);
        script_ += piece;
        if (level.quote == 0 && rest.starts_with("<<")) is_parsed_twice_ = true;
        follow(piece);
        return piece.size();
    }

    void follow(std::string_view piece) {
        Level& level = levels_.back();
        const char letter = piece.front();
        const auto is_bare = [&](std::string_view letters) {
            return level.quote == 0 && letters.find(letter) != std::string_view::npos;
        };
        if (letter == level.quote) {
            level.quote = 0;
        } else if (level.quote == 0 && letter == level.closer) {
            close_level();
        } else if (piece == "$(" || is_bare("(") || (letter == '`' && level.quote != '\'')) {
            levels_.push_back({.closer = letter == '`' ? '`' : ')'});
        } else if (is_bare("'\"")) {
            level.quote = letter;
        } else if (is_bare(";&|\n")) {
            end_command();
        } else if (is_bare(" \t<>")) {
            end_word();
        } else {
            level.word += piece.back();
        }
    }

    void close_level() {
        end_command();
        const bool had_path = levels_.back().has_path;
        levels_.pop_back();
        levels_.back().has_path |= had_path;
        levels_.back().word_has_path |= had_path;
    }

    static bool names_one_of(std::span<const std::string_view> programs, std::string_view word) {
        return std::ranges::count(programs, word.substr(word.rfind('/') + 1)) > 0;
    }

    void end_word() {
        Level& level = levels_.back();
        if (level.word.empty() && !level.word_has_path) return;
        const bool is_script =
            level.word.find_first_of(" \t\n;&|<>()'\"`") != std::string::npos ||
            (names_one_of(shells, program_) && level.last_word.starts_with('-') && level.last_word.ends_with('c'));
        if ((level.word_has_path && is_script) || names_one_of(shell_starters, level.word)) is_parsed_twice_ = true;
        if (!level.word.starts_with('-')) program_ = level.word;
        level.last_word = std::exchange(level.word, {});
        level.word_has_path = false;
    }

    void end_command() {
        end_word();
        // A shell with no arguments runs what is piped to it.
        if (names_one_of(shells, std::exchange(levels_.back().last_word, {}))) is_parsed_twice_ = true;
    }

    std::string_view stand_in_;
    bool is_quoted_;
    std::vector<Level> levels_{1};
    std::string program_;  ///< The last word that was no option.
    std::string script_;
    bool has_path_ = false;
    bool is_parsed_twice_ = false;
};

}  // namespace

std::string as_shell_word(const std::string& text) {
    if (is_plain(text)) return text;
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return word + "'";
}

std::string script_with_path(std::string_view command, const std::string& path) {
    if (is_plain(path)) return PathPlacer(command, path, false).script();
    // The shell never parses what a variable holds.
    const PathPlacer placer(command, R"("$pmsim_scenario")", true);
    if (placer.is_parsed_twice()) {
        throw Error(
            fmt::format("--exec: the command would have the name {} parsed again, as code; rename the file, or "
                        "give {{}} as an argument by itself, as in sh -c 'engine \"$1\"' sh {{}}",
                        in_quotes(path)));
    }
    return fmt::format("pmsim_scenario={}; {}", as_shell_word(path), placer.script());
}

}  // namespace pmsim
