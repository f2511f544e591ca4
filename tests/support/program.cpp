#include "support/program.hpp"

#include <cstdlib>

#include <sys/wait.h>

#include "support/files.hpp"

namespace pmsim::test {

std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + "'";
}

Outcome run_shell(const std::string& script, const std::filesystem::path& folder, std::string_view input) {
    const Scratch streams;
    const std::string command = "cd " + shell_word(folder.string()) +
                                " && PATH=" + shell_word(std::filesystem::path(PMSIM_PROGRAM).parent_path().string()) +
                                ":\"$PATH\" bash " + shell_word(streams.write("script", script)) + " <" +
                                shell_word(streams.write("in", input)) + " >" + shell_word(streams.path("out")) +
                                " 2>" + shell_word(streams.path("err"));
    const int result = std::system(command.c_str());
    return {WIFEXITED(result) ? WEXITSTATUS(result) : 128 + WTERMSIG(result), streams.read("out"), streams.read("err")};
}

Outcome run_pmsim(const std::vector<std::string>& arguments, std::string_view input) {
    std::string script = "exec pmsim";
    for (const std::string& argument : arguments) script += " " + shell_word(argument);
    return run_shell(script, source_path(""), input);
}

testing::AssertionResult is_refused(const Outcome& outcome, const std::vector<std::string>& words) {
    if (outcome.status != 2)
        return testing::AssertionFailure() << "exit status " << outcome.status << ": " << outcome.err;
    const std::string line = outcome.err.substr(0, outcome.err.find('\n'));
    for (const std::string& word : words) {
        if (line.find(word) == std::string::npos)
            return testing::AssertionFailure() << "no \"" << word << "\" in: " << outcome.err;
    }
    return testing::AssertionSuccess();
}

}  // namespace pmsim::test
