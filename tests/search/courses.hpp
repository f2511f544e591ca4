#pragma once

#include <string>

namespace pmsim::test {

/// A walled room of 512 units, with a ledge of that height along one side. `more` is keys, each followed by a comma.
inline std::string room_with_ledge(int height, const std::string& more = "") {
    return "{" + more + R"("player": {"feet": [0, 0, 0]}, "brushes": [
        {"name": "floor", "mins": [-256, -256, -32], "maxs": [256, 256, 0]},
        {"mins": [-288, -288, 0], "maxs": [-256, 288, 1024]}, {"mins": [256, -288, 0], "maxs": [288, 288, 1024]},
        {"mins": [-256, -288, 0], "maxs": [256, -256, 1024]}, {"mins": [-256, 256, 0], "maxs": [256, 288, 1024]},
        {"name": "ledge", "mins": [128, -256, 0], "maxs": [256, 256, )" +
           std::to_string(height) + "]}]}";
}

inline const std::string teleport_to_ledge =
    R"("teleports": [{"name": "door", "mins": [-256, 192, 0], "maxs": [-192, 256, 96], "destination": [192, 0, 200]}],)";

}  // namespace pmsim::test
