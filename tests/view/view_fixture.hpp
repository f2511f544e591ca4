#pragma once

#include <string>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/program.hpp"

namespace pmsim::test {

/// A folder that holds hop.json, a short run with one jump.
class ViewCommand : public testing::Test {
protected:
    ViewCommand() {
        scratch.write("hop.json", R"({"description": "A hop",
            "brushes": [{"name": "floor", "mins": [-512, -512, -16], "maxs": [512, 512, 0]}],
            "player": {"feet": [0, 0, 0]},
            "usercmds": [{"seconds": 0.1, "keys": ["forward"]}, {"seconds": 0.05, "keys": ["jump"]}, {"seconds": 0.75}]})");
    }

    [[nodiscard]] Outcome shell(const std::string& script) const { return run_shell(script, scratch.folder()); }

    /// What `script`, which ends in a `pmsim view`, writes to a file with that extension.
    [[nodiscard]] std::string written(const std::string& script, const std::string& extension) const {
        const Outcome outcome = shell(script + " -o out." + extension);
        EXPECT_EQ(outcome.status, 0) << script << "\n" << outcome.err;
        return scratch.read("out." + extension);
    }

    [[nodiscard]] std::string picture(const std::string& script) const { return written(script, "svg"); }

    Scratch scratch;
};

inline int occurrences(const std::string& text, const std::string& part) {
    int count = 0;
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += part.size()) ++count;
    return count;
}

}  // namespace pmsim::test
