#pragma once

#include <string>

#include <gmock/gmock.h>

#include "scenario/map/map.hpp"
#include "support/map_builder.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr Box cube{{0, 0, 0}, {64, 64, 64}};

/// `keys` is the rest of its text.
inline std::string entity(const std::string& classname, const std::string& keys = "") {
    return "{\n\"classname\" \"" + classname + "\"\n" + keys + "}\n";
}

inline std::string key(const std::string& name, const std::string& value) {
    return "\"" + name + "\" \"" + value + "\"\n";
}

inline Map map_from(const std::string& text) { return parse_map_text(text, "test.map", MapMode::frozen); }

inline std::string map_error(const std::string& text) {
    return error_from([&] { map_from(text); });
}

/// A map of one entity that is a cube, and any `others`.
inline WorldParts parts_of(const std::string& classname, const std::string& keys = "", const std::string& others = "") {
    return map_from(entity(classname, keys + box_brush(cube)) + others).parts;
}

}  // namespace pmsim::test
