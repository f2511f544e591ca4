#pragma once

#include <string>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/workspace.hpp"

namespace pmsim::test {

/// A folder to run commands in, with a short scenario, `hop.json`, and the project's `scenarios` and `tools`.
class HopWorkspace : public Workspace {
protected:
    HopWorkspace() {
        write("hop.json", R"json({
            "params": {"height": 0},
            "brushes": [{"name": "floor", "mins": [-512, -512, -64], "maxs": [512, 512, 0]}],
            "player": {"feet": [0, 0, "height"]},
            "usercmds": [{"keys": ["jump"]}, {"frames": 4, "keys": ["forward"]}],
            "measure": {"rise": "z - start(z)"},
            "expect": ["count(jump) == 1"]
        })json");
        for (const char* name : {"scenarios", "tools"})
            std::filesystem::create_directory_symlink(source_path(name), path(name));
    }

    /// The output of a script in which every command must succeed.
    std::string output_of(const std::string& script) const { return out("set -eo pipefail\n" + script); }

    /// Makes a sweep's CSV or JSON Lines file what release 1.0.0 wrote, which ends before the fingerprint.
    void make_old(const std::string& name) const {
        output_of(R"(sed -Ei 's/,(fingerprint|s[0-9a-f]{16}),.*$//; s/, "fingerprint": .*/}/' )" + name);
    }

    [[nodiscard]] const Scratch& files() const { return *this; }
};

}  // namespace pmsim::test
