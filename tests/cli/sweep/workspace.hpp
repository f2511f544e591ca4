#pragma once

#include <string>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/program.hpp"

namespace pmsim::test {

/// A folder to run commands in, with a short scenario, `hop.json`, and the project's `scenarios` and `tools`.
class HopWorkspace : public testing::Test {
protected:
    HopWorkspace() {
        scratch_.write("hop.json", R"json({
            "params": {"height": 0},
            "brushes": [{"name": "floor", "mins": [-512, -512, -64], "maxs": [512, 512, 0]}],
            "player": {"feet": [0, 0, "height"]},
            "usercmds": [{"keys": ["jump"]}, {"frames": 4, "keys": ["forward"]}],
            "measure": {"rise": "z - start(z)"},
            "expect": ["count(jump) == 1"]
        })json");
        for (const char* name : {"scenarios", "tools"})
            std::filesystem::create_directory_symlink(source_path(name), scratch_.path(name));
    }

    [[nodiscard]] Outcome shell(const std::string& script) const { return run_shell(script, scratch_.folder()); }

    /// The output of a script in which every command must succeed.
    std::string output_of(const std::string& script) const {
        const Outcome outcome = shell("set -eo pipefail\n" + script);
        EXPECT_EQ(outcome.status, 0) << script << "\n" << outcome.err << outcome.out;
        return outcome.out;
    }

    [[nodiscard]] const Scratch& files() const { return scratch_; }

private:
    Scratch scratch_;
};

}  // namespace pmsim::test
