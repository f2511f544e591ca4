#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

namespace pmsim::test {

struct Outcome {
    int status = 0;  ///< 128 + n when signal n ended it.
    std::string out;
    std::string err;
};

/// Runs a bash script in `folder`, with the program just built first on PATH.
Outcome run_shell(const std::string& script, const std::filesystem::path& folder, std::string_view input = {});

/// Runs the program at the top of the repository.
Outcome run_pmsim(const std::vector<std::string>& arguments, std::string_view input = {});

/// Exit status 2, and a message whose first line holds each of `words`.
testing::AssertionResult is_refused(const Outcome& outcome, const std::vector<std::string>& words);

std::string shell_word(std::string_view text);

}  // namespace pmsim::test
