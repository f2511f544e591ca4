#pragma once

#include <string>

#include <gmock/gmock.h>

#include "support/workspace.hpp"

namespace pmsim::test {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// A jump from a floor, 20 frames long, with `more` members.
inline std::string jump_with(const std::string& more = R"("version": 1)") {
    return R"({"brushes": [{"name": "floor", "mins": [-512, -512, -16], "maxs": [512, 512, 0]}],
               "player": {"feet": [0, 0, 0]},
               "usercmds": [{"keys": ["jump"]}, {"frames": 19, "keys": ["forward"]}], )" +
           more + "}";
}

/// A folder to run the program in, which starts with `jump.json`.
class JumpWorkspace : public Workspace {
protected:
    JumpWorkspace() { write("jump.json", jump_with()); }
};

}  // namespace pmsim::test
