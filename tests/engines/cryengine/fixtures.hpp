#pragma once

#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "support/played.hpp"

namespace pmsim::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr double millimetre = 0.001;

inline const std::string floor_brush = R"({"name": "floor", "mins": [-900, -900, -1], "maxs": [900, 900, 0]})";

/// At 100 frames a second, from rest at the origin on a wide floor, unless `changes` say otherwise.
inline Played play(const std::string& segments, std::vector<Override> changes = {}) {
    return Played(R"({"engine": "cryengine", "fps_max": 100, "player": {"origin": [0, 0, 0.001]}, "brushes": [)" +
                      floor_brush + R"(], "usercmds": [)" + segments + "]}",
                  std::move(changes));
}

/// The last row of five seconds of one command.
inline Frame steady(const std::string& command, std::vector<Override> changes = {}) {
    Frame last = play(R"({"seconds": 5, )" + command + "}", std::move(changes)).last();
    last.ground = {};
    return last;
}

inline Override beside_the_floor(const std::string& brushes) {
    return {"brushes", "[" + floor_brush + "," + brushes + "]"};
}

inline Override water_up_to(double top) {
    return {"water", R"([{"mins": [-900, -900, -900], "maxs": [900, 900, )" + to_text(top) + "]}]"};
}

/// In place of the floor: a plane that rises toward +y, with the player's box resting on it.
inline Override slope_of(double degrees) {
    const double rise = std::tan(degrees * std::numbers::pi / 180);
    return {"brushes", R"([{"descends": "-y", "mins": [-90, -89.6, )" + to_text(-90 * rise) +
                           R"(], "maxs": [90, 90.4, )" + to_text(90 * rise) + "]}]"};
}

inline const Override no_floor{"brushes", "[]"};
inline const Override no_gravity{"cvars.p_gravity_z", "0"};
inline const Override no_air_resistance{"cvars.air_resistance", "0"};
inline const Override ladder_ahead{"ladders", R"([{"mins": [-1, 0.3, 0], "maxs": [1, 0.5, 4]}])"};

inline const std::string forward_key = R"("keys": ["forward"])";

inline testing::AssertionResult is_near(const Vec3& found, const Vec3d& wanted) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!(std::abs(found[axis] - wanted[axis]) <= millimetre))
            return testing::AssertionFailure() << "found " << found.x << ", " << found.y << ", " << found.z;
    }
    return testing::AssertionSuccess();
}

inline const Frame& highest_row(const Played& run) {
    return *std::ranges::max_element(run.rows, {}, [](const Frame& row) { return row.origin.z; });
}

}  // namespace pmsim::test
